// Package conform holds only tests. They show that a script gets the answers and
// error messages of Lua 5.1 or 5.4 while it loads, and in a callback with
// optimisations on and off.
//
// The cases in testdata/lua51 and testdata/lua54 end in their answers. To record
// those anew from lua5.1, lua5.4 and luajit:
//
//	go test ./lua/internal/conform -run TestRecordedAnswers -record
//
// To try many more random programs than the usual few:
//
//	go test ./lua/internal/conform -run TestRandom -programs 100000 -seed 1 -timeout 0
//
// Lua 5.4.4 has faults of its own, and about one program in some thousands crashes it.
// Go on from a later seed.
package conform
