from acqad.cli import main

main()
