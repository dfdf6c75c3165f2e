package solver

// startGreedy orders OPEN by the estimate alone. It promises nothing of the cost,
// so it does not go back to a closed state for a cheaper route.
func startGreedy(r *run) error {
	b := r.newBestFirst(0, 1, improveOpen)
	b.guarantee = 0
	return b.start(b.step)
}
