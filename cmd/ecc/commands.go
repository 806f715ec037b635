package main

// commands lists the subcommands in the order of the help.
func commands() []command {
	return []command{
		// One entry a line.
	}
}
