"""`python -m rollwise`."""

from rollwise.terminal.app import main

if __name__ == "__main__":
    main()
