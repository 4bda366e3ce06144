from solrace_cli.commands import main

main()
