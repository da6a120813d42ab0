from puretree_cli.app import main

main()
