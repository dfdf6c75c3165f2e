package session

// verbs returns every verb, in the order that help lists them within a group.
func verbs() []verb {
	return []verb{
		solveVerb(),

		batchVerb(),
		traceVerb(),
		stepVerb(),
		openVerb(),
		closedVerb(),
		whyVerb(),
		runVerb(),

		compareVerb(),
		drawVerb(),
		playVerb(),
		showVerb(),
		movesVerb(),
		moveVerb(),
		undoVerb(),
		resetVerb(),
		hintVerb(),
		replayVerb(),
		exportVerb(),
		scrambleVerb(),

		newVerb(),
		editVerb(),
		reloadVerb(),
		setVerb(),
		luaVerb(),
		checkVerb(),
		exploreVerb(),
		auditVerb(),
		generateVerb(),

		loadVerb(),
		listVerb(),
		helpVerb(),
		quitVerb(),
	}
}
