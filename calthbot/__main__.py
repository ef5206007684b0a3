from calthbot.cli import main

main()
