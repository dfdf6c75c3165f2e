package novelty

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/sextant/sextant/internal/core/feature"
	"github.com/sextant/sextant/internal/core/limit"
)

func account(bytes int64) *limit.Account { return &limit.Account{Budget: &limit.Budget{Limit: bytes}} }

func TestCountsAgreeWithAMap(t *testing.T) {
	var c counts
	a, r, want := account(1<<30), rand.New(rand.NewPCG(1, 1)), map[uint64]uint64{}
	for range 300_000 {
		fact := feature.Mix(r.Uint64N(1+r.Uint64N(2)*20_000), 0)
		if err := c.reserve(1, a); err != nil {
			t.Fatal(err)
		}
		want[fact] = min(want[fact]+1, maxCount)
		if got := c.add(fact); got != 1<<30/want[fact] {
			t.Fatalf("a fact seen %d times has rarity %d", want[fact], got)
		}
	}
	if a.Held() != 8*int64(len(c.slots)) {
		t.Errorf("%d slots were charged as %d bytes", len(c.slots), a.Held())
	}
}

func TestCountsStopGrowing(t *testing.T) {
	fill := func(a *limit.Account) error {
		var c counts
		for i := range uint64(maxSlots) {
			if err := c.reserve(1, a); err != nil {
				return err
			}
			c.add(feature.Mix(i, 0))
		}
		return nil
	}
	if err := fill(account(12 * maxSlots)); err != nil {
		t.Errorf("with room for the largest table: %v", err)
	}
	if err := fill(account(1 << 16)); !errors.Is(err, limit.ErrLimit) {
		t.Errorf("with little memory: %v", err)
	}
}

// The player moves at every step and the block at every tenth, so the block is scenery.
func TestAPushMakesPlacesNewAgain(t *testing.T) {
	state := func(player, block int) *feature.Set {
		s := new(feature.Set)
		s.Reset()
		s.Add(uint64(player))
		s.Add(uint64(1000 + block))
		return s
	}
	r := NewRater(account(1 << 20))
	for i := range 64 {
		r.Observe(state(i, i/10), state(i+1, (i+1)/10))
	}
	var got Rarity
	for _, s := range []*feature.Set{state(1, 0), state(2, 1), state(1, 1)} {
		got, _ = r.Rate(s, 0)
	}
	const once, twice = 1 << 30, 1 << 29
	if want := (Rarity{InShape: 2 * twice, Unordered: 2 * twice, InScene: once + twice}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
