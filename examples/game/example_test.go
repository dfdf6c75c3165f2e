package main

func Example() {
	main()
	// Output:
	// frame 1: raiders at [1,0 1,2 1,4]; villager: fetch the axe
	// frame 2: raiders at [2,0 2,2 2,4]; villager: chop
	// frame 3: raiders at [3,0 2,1 3,4]; villager: chop
	// frame 4: raiders at [4,0 3,1 4,4]; villager: fish
	// frame 5: raiders at [5,0 4,1 5,4]; villager: cook
	// frame 6: raiders at [6,0 5,1 5,3]; villager: chop
	// frame 7: raiders at [7,0 6,1 5,2]; villager: chop
	// frame 8: raiders at [8,0 7,1 5,1]; villager: rest
	// the cart's route costs 12.5
}
