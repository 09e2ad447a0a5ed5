#!/usr/bin/env python
"""Django's usual entry point; the same program as `ddz`."""

from ddz_site.cli import main

if __name__ == "__main__":
    main()
