// Package conform holds only tests. They show that a script gets Lua 5.1's
// answers and error messages while it loads, in an interpreted callback and in
// a compiled one, and that a bad script cannot take its host down.
//
// The cases in testdata/cases end in their answers. To record those anew from
// lua5.1 and luajit:
//
//	go test ./lua/internal/conform -run TestRecordedAnswers -record
//
// To try many more random programs than the usual few:
//
//	go test ./lua/internal/conform -run TestRandomPrograms -programs 100000 -seed 1 -timeout 0
package conform
