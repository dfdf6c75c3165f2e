module github.com/sextant/sextant/bench

go 1.26.0

require github.com/sextant/sextant v0.0.0

require gonum.org/v1/gonum v0.17.0

require (
	github.com/yuin/gopher-lua v1.1.2 // indirect
	golang.org/x/image v0.48.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)

replace github.com/sextant/sextant => ../
