#!/usr/bin/env python
from mobiusxw.console import main

if __name__ == "__main__":
    main()
