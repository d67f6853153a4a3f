#!/usr/bin/env python
from rentparty.cli import main

if __name__ == "__main__":
    main()
