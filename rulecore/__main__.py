from rulecore.app.cli import main

main()
