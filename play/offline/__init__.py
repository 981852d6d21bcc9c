"""The site as an app: its manifest and icons, its service worker, and the offline page."""
