#!/usr/bin/env python
"""The same as the `honeycomb` command."""

from honeycomb_site.cli import main

if __name__ == "__main__":
    main()
