---@meta
-- Annotations of the script API for LuaLS. See docs/puzzles.md.

---A number, a string, a boolean, or a table of those. Equal contents are the same state.
---@alias sextant.State number|string|boolean|table

---Adds a move, and takes a snapshot of the state at once. A number is the cost and a
---string names the move.
---@alias sextant.Emit fun(next: sextant.State, cost_or_move?: number|string, move?: string)

---@alias sextant.Algorithm "astar"|"dijkstra"|"bfs"|"greedy"|"bnb"|"idastar"|"bidir"|"beam"|"anytime"|"jps"|"novelty"

---What a script returns.
---@class sextant.Puzzle
---@field start? sextant.State
---@field starts? sextant.State[] Several starts, in place of start.
---@field goal sextant.State|fun(state: any): boolean
---@field successors fun(state: any, emit: sextant.Emit): sextant.State[]? Emits the moves, or returns a list of states.
---@field predecessors? fun(state: any, emit: sextant.Emit): sextant.State[]? The same, backwards.
---@field cost? fun(from: any, to: any): number For moves emitted without a cost, which otherwise cost 1.
---@field heuristic? fun(state: any): number The cost to a goal, or less. math.huge marks a dead end.
---@field key? fun(state: any): sextant.State States with equal keys are merged.
---@field show? fun(state: any): string
---@field summary? fun(path: any[], moves: string[]): string A whole solution in the puzzle's own notation.
---@field events? table<string, fun(state: any, move?: string): boolean> What can happen in play. At the start, move is nil.
---@field palette? table<string, string> A colour for each character of show: a name from CSS, or "#rrggbb".
---@field algorithm? sextant.Algorithm The default for --algo.
---@field description? string

---"x,y", { x, y } or { x = x, y = y }, from 0,0 at the top left.
---@alias sextant.Cell string|integer[]|{ x: integer, y: integer }

---@class sextant.Grid
---@field map? string|string[]|(number|string)[][] A text maze, a grid of numbers, a Moving AI map or a PNG, or a list of rows.
---@field width? integer With height and cost, in place of map.
---@field height? integer
---@field legend? table<string, number|false> The cost of entering each character; false is a wall.
---@field cost? fun(x: integer, y: integer, char?: string): number|false
---@field from? sextant.Cell|sextant.Cell[] By default the cells marked S.
---@field to? sextant.Cell|sextant.Cell[] By default the cells marked G.
---@field diagonal? boolean
---@field cut_corners? boolean
---@field unit? integer The side of the square that moves, which is placed by its top left.
---@field turn? number The cost of each change of heading.
---@field walls? string|number More characters or numbers that are walls; "dark" or "light" for a PNG.
---@field split? boolean Whether cells are parted by commas, semicolons, tabs or spaces.
---@field header? boolean Whether to skip the map's first line.
---@field trim? boolean Whether the spaces around a text maze are walls.
---@field threshold? integer A pixel is dark below this brightness, from 1 to 255.
---@field algorithm? sextant.Algorithm
---@field description? string

---@alias sextant.Node string|number

---@class sextant.Graph
---@field edges string|table[] The text of a graph file, or a list of { from, to, cost }.
---@field from sextant.Node|sextant.Node[]
---@field to? sextant.Node|sextant.Node[] Only sextant.distances does without it.
---@field directed? boolean
---@field estimates? string|table<sextant.Node, number>
---@field coordinates? string|table<sextant.Node, number[]>
---@field cost? string The column or attribute of costs, or "none".
---@field ends? string The two columns of nodes.
---@field decimal? "point"|"comma"
---@field exact? boolean Allows names that are nearly alike.
---@field matrix? boolean Reads a table as an adjacency matrix.
---@field oneway? string The column or attribute that marks one-way edges.
---@field names? "id"|"label" What names a node that has both.
---@field skip? integer How many lines at the top to leave out.
---@field algorithm? sextant.Algorithm
---@field description? string

---@class sextant.Patterns
---@field groups? (number|string|boolean)[][] Values of the goal; each group gets a table.
---@field keep? (number|string|boolean)[] Values that every table knows, and none is charged for.
---@field abstract? (fun(state: any): sextant.State)|(fun(state: any): sextant.State)[] In place of groups.
---@field additive? boolean Adds the tables up, where otherwise the largest counts.
---@field easy? integer No table is built if A* needs at most this many expansions without.

---@class sextant.Level
---@field rows string[]
---@field text string The rows, with line breaks between them.
---@field title string "" if it has none.
---@field number integer From 1.
---@field line integer The line of the pack on which its first row stands.

---One of the levels that a split function finds.
---@class sextant.SplitLevel
---@field rows? string[]
---@field text? string In place of rows.
---@field title? string
---@field line? integer
---@field error? string Refuses this level, if it is chosen.

sextant = {}

---Declares the parameters levels (a pack's text) and level (from 1), and returns that level.
---@param default string The pack to use unless levels is given.
---@param split? fun(text: string, wanted?: integer): (string|sextant.SplitLevel)[] Reads a pack in another format. It may stop after level `wanted`.
---@return sextant.Level
function sextant.level(default, split) end

---Declares parameters by their defaults, and returns their values.
---@generic T: table
---@param defaults T
---@return T
function sextant.params(defaults) end

---A default for a parameter that is nil unless it is given.
---@param type "number"|"string"|"boolean"|"table"
---@return any
function sextant.optional(type) end

---Returns the file that a parameter was read from.
---@param name string
---@return string?
function sextant.filename(name) end

---Gives the user a warning: at once, or only if the puzzle proves unsolvable.
---@param text string
---@param when? "unsolvable"
function sextant.warn(text, when) end

---Returns a grid puzzle, which runs in Go.
---@param spec sextant.Grid
---@return sextant.Puzzle
function sextant.grid(spec) end

---Returns a graph puzzle, which runs in Go.
---@param spec sextant.Graph
---@return sextant.Puzzle
function sextant.graph(spec) end

---Returns a heuristic that is built from the puzzle's predecessors and goal.
---@param spec sextant.Patterns
---@return fun(state: sextant.State): number
function sextant.patterns(spec) end

---These mean what the command's flags do.
---@class sextant.Options
---@field algo? sextant.Algorithm By default the puzzle's own.
---@field weight? number
---@field width? integer
---@field shorten? boolean
---@field partial? boolean
---@field workers? integer It is accepted, but a search inside a script has one worker.
---@field max_cost? number
---@field max_nodes? integer
---@field max_memory? integer|string Bytes, or text such as "64MiB".
---@field timeout? number|string Seconds, or text such as "5ms".

---@class sextant.Result
---@field status "solved"|"unsolvable"|"limit"
---@field cost? number
---@field path? any[] The states, from the start.
---@field moves? string[] The names of the moves; "" for one that has none.
---@field optimal boolean
---@field partial boolean Whether the path ends short of a goal.
---@field expanded integer
---@field error? string Why there is no solution.

---Searches a puzzle, at load or in a callback.
---@param puzzle sextant.Puzzle
---@param options? sextant.Options
---@return sextant.Result
function sextant.solve(puzzle, options) end

---Returns a function from a state to its cost from the start, or nil if it cannot be reached.
---@param puzzle sextant.Puzzle|table It needs no goal.
---@param options? sextant.Options max_cost leaves out the dearer states, and any other limit is an error.
---@return fun(state: sextant.State): number?
function sextant.distances(puzzle, options) end

---Returns a deep copy.
---@generic T
---@param value T
---@return T
function sextant.copy(value) end

---Compares contents, as states are compared.
---@param a any
---@param b any
---@return boolean
function sextant.equal(a, b) end

---Returns the lines of a text, whatever their ends.
---@param text string
---@return string[]
function sextant.lines(text) end

---Returns the decimal numbers in a text.
---@param text string
---@return number[]
function sextant.numbers(text) end

---An element of XML, which is also the list of its children.
---@class sextant.Element
---@field [integer] sextant.Element
---@field name string
---@field attributes table<string, string>
---@field text string The characters directly inside.
---@field line integer

---Returns the root element of an XML document or, if it is malformed, a message.
---@param text string
---@return sextant.Element|string
function sextant.xml(text) end

---Only in Lua 5.1. table.unpack is in both dialects.
unpack = table.unpack
