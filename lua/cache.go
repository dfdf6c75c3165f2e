package lua

import (
	"sync"
	"time"

	"github.com/sextant/sextant/internal/space"
)

// A Cache lets scripts share parsed source, maps and graphs, and pattern
// databases. It holds them for as long as it is reachable, and is safe for
// concurrent use.
type Cache struct {
	dir     string
	mu      sync.Mutex
	entries map[any]*entry
}

// NewCache returns a cache that also keeps pattern databases as files in a
// folder, unless that is "".
func NewCache(dir string) *Cache { return &Cache{dir: dir} }

type entry struct {
	ready chan struct{}
	value any // nil if the build failed
}

// cached returns the value for a key, which only one caller at a time builds.
// A failure is not remembered: it may be down to that caller's limits.
func cached[K comparable, V any](c *Cache, env *space.Env, key K, build func() (V, error)) (value V, err error) {
	for {
		e, mine := c.claim(key)
		if mine {
			defer c.settle(key, e)
			if value, err = build(); err == nil {
				e.value = value
			}
			return value, err
		}
		if err := e.wait(env); err != nil {
			return value, err
		}
		if e.value != nil {
			return e.value.(V), nil
		}
	}
}

func (c *Cache) claim(key any) (e *entry, mine bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e, ok := c.entries[key]; ok {
		return e, false
	}
	if c.entries == nil {
		c.entries = map[any]*entry{}
	}
	e = &entry{ready: make(chan struct{})}
	c.entries[key] = e
	return e, true
}

func (c *Cache) settle(key any, e *entry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e.value == nil {
		delete(c.entries, key)
	}
	close(e.ready)
}

func (e *entry) wait(env *space.Env) error {
	for {
		select {
		case <-e.ready:
			return nil
		case <-time.After(10 * time.Millisecond):
			if err := env.Interrupted(); err != nil {
				return err
			}
		}
	}
}
