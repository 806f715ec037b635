package main

// commands lists the subcommands in the order of the help.
func commands() []command {
	return []command{
		curvesCommand(),
		keygenCommand(),
		pubkeyCommand(),
		inspectCommand(),
		ecdhCommand(),
		signCommand(),
		verifyCommand(),
		encryptCommand(),
		decryptCommand(),
		speedCommand(),
		modelCommand(),
	}
}
