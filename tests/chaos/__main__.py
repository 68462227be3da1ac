"""The fault run: `python -m tests.chaos`, or `make chaos`."""

if __name__ == "__main__":
    from gevent import monkey

    # Each table takes about five threads. A thousand real ones spend their time fighting over the interpreter lock.
    monkey.patch_all()

    from tests.chaos.command import main

    main()
