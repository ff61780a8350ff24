package engine

// An Unsplit game is one where no move leaves more than one heap.
type Unsplit interface {
	// Unsplit does nothing; it only marks the game.
	Unsplit()
}
