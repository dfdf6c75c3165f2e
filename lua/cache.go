package lua

import (
	"slices"
	"sync"

	"github.com/sextant/sextant/internal/core/limit"
)

// A Cache lets scripts share parsed source, maps and graphs, and pattern
// databases. Past about a gibibyte it forgets the oldest. It is safe for
// concurrent use.
type Cache struct {
	dir     string
	mu      sync.Mutex
	entries map[any]*entry
	// sized are the entries that count toward maxCached, oldest first.
	sized []*entry
	size  int64
}

const maxCached = 1 << 30

// NewCache returns a cache that also keeps pattern databases as files, under
// "patterns" in a folder, unless that is "".
func NewCache(dir string) *Cache { return &Cache{dir: dir} }

type entry struct {
	key   any
	size  int64
	ready chan struct{}
	value any // nil if the build failed
}

// cached returns the value for a key, which only one caller at a time builds.
// A failure is not remembered: it may be down to that caller's limits.
// A value of size 0 is never forgotten.
func cached[K comparable, V any](c *Cache, env *limit.Env, key K, size int64, build func() (V, error)) (V, error) {
	return cachedSized(c, env, key, func(V) int64 { return size }, build)
}

// cachedSized is cached for a value whose size is known only once it is built.
func cachedSized[K comparable, V any](c *Cache, env *limit.Env, key K, size func(V) int64, build func() (V, error)) (value V, err error) {
	for {
		e, mine := c.claim(key)
		if mine {
			defer c.settle(e)
			if value, err = build(); err == nil {
				e.value, e.size = value, size(value)
			}
			return value, err
		}
		if err := env.Wait(e.ready); err != nil {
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
	e = &entry{key: key, ready: make(chan struct{})}
	c.entries[key] = e
	return e, true
}

func (c *Cache) settle(e *entry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	close(e.ready)
	if e.value == nil {
		delete(c.entries, e.key)
		return
	}
	if e.size > 0 {
		c.sized, c.size = append(c.sized, e), c.size+e.size
	}
	for c.size > maxCached && len(c.sized) > 1 {
		delete(c.entries, c.sized[0].key)
		c.size, c.sized = c.size-c.sized[0].size, slices.Delete(c.sized, 0, 1)
	}
}
