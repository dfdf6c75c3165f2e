package openlist

import (
	"iter"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/store"
)

const blockLen = 31

// A stackPool holds the items of many stacks, in blocks that they share and reuse.
type stackPool[T any] struct {
	blocks store.Column[block[T]]
	free   core.ID
}

type block[T any] struct {
	below core.ID
	items [blockLen]T
}

// A stack is a chain of blocks, all full but the top one. It is empty if used is 0.
type stack struct {
	top  core.ID
	used int32
}

func (s stack) needsBlock() bool { return s.used == 0 || s.used == blockLen }

func (p *stackPool[T]) reset(a *limit.Account) {
	p.blocks.Reset(a)
	p.free = core.None
}

// clear frees every block, and keeps what they have claimed.
func (p *stackPool[T]) clear() {
	p.blocks.Clear()
	p.free = core.None
}

// addBlock makes room on a stack that needs it.
func (p *stackPool[T]) addBlock(s *stack) error {
	top := p.free
	if top != core.None {
		p.free = p.blocks.At(top).below
	} else {
		top = core.ID(p.blocks.Len())
		if err := p.blocks.Append(block[T]{}); err != nil {
			return err
		}
	}
	below := s.top
	if s.used == 0 {
		below = core.None
	}
	p.blocks.At(top).below, s.top, s.used = below, top, 0
	return nil
}

// dropBlock frees the top block of a stack.
func (p *stackPool[T]) dropBlock(s *stack) {
	top := p.blocks.At(s.top)
	s.top, s.used, top.below, p.free = top.below, blockLen, p.free, s.top
	if s.top == core.None {
		s.used = 0
	}
}

// all yields the items of a stack from the top down.
func (p *stackPool[T]) all(s stack) iter.Seq[T] {
	return func(yield func(T) bool) {
		for s := s; s.used > 0 && s.top != core.None; s = (stack{p.blocks.At(s.top).below, blockLen}) {
			for i := s.used - 1; i >= 0; i-- {
				if !yield(p.blocks.At(s.top).items[i]) {
					return
				}
			}
		}
	}
}
