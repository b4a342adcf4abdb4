from itss.cli import main

main()
