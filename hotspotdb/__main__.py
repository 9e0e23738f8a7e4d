from hotspotdb.cli.main import main

main()
