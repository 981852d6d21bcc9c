"""Every change to games. Views, sockets, the terminal and the admin all come through here."""
