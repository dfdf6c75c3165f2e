package command

// verbs returns every verb, in the order that help lists them within a group.
func verbs() []verb {
	return []verb{
		solveVerb(),

		traceVerb(),
		stepVerb(),
		openVerb(),
		closedVerb(),
		whyVerb(),
		runVerb(),

		showVerb(),
		movesVerb(),
		moveVerb(),
		undoVerb(),
		resetVerb(),
		hintVerb(),
		replayVerb(),
		scrambleVerb(),

		newVerb(),
		editVerb(),
		reloadVerb(),
		setVerb(),
		luaVerb(),

		loadVerb(),
		listVerb(),
		helpVerb(),
		quitVerb(),
	}
}
