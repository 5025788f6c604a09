// What the page asks of the server, and what it gets back. This file holds only types.

/**
 * Every task under /api, with its request and its reply.
 * @typedef {object} Tasks
 * @property {{request: PagesRequest, reply: SheetReply}} make One sheet, with its key.
 * @property {{request: PagesRequest, reply: PagesReply}} blank Squared paper.
 * @property {{request: PagesRequest, reply: TracksReply}} tracks The built-in tracks.
 * @property {{request: Options, reply: CardReply}} template The words that a sheet would have.
 * @property {{request: Options, reply: SourceReply}} source Checks an option's file.
 * @property {{request: NamesRequest, reply: NamesReply}} names Reads a class list.
 * @property {{request: PackRequest, reply: GroupsReply}} groups A class's seats, and a sample.
 * @property {{request: {file: File}, reply: Reply & SetContents}} set What a PDF holds.
 * @property {{request: ReprintRequest, reply: PagesReply}} reprint A sample of a reprint.
 * @property {{request: Options, reply: KindsReply}} kinds A picture of each kind of question.
 * @property {{request: MarksRequest, reply: MarksReply}} marks The sheet of marks, as a grid.
 * @property {{request: MarksRequest, reply: PagesReply}} feedback Some slips, and the results.
 * @property {{request: Options, reply: ResultsReply}} results A round's results, as a grid.
 * @property {{request: ReprintRequest, reply: PagesReply}} round The first pages of the next round.
 * @property {{request: ImportRequest, reply: ImportReply}} import Traces one drawing.
 * @property {{request: ImportRequest, reply: Reply}} thumbnail A drawing as it is, if it is a picture.
 * @property {{request: SketchRequest, reply: SketchReply}} sketch Proves a loop from the screen.
 * @property {{request: Options, reply: SolveReply}} solve The fastest laps.
 * @property {{request: MovesRequest, reply: RefereeReply}} referee Judges a race.
 * @property {{request: MovesRequest, reply: Reply & {text: string}}} text A moves file as text.
 * @property {{request: Options, reply: BoardReply}} board What stays the same all race.
 * @property {{request: MovesRequest, reply: PaperRaceReply}} paper_race A moves file, for Play.
 * @property {{request: PositionRequest, reply: PositionReply}} position A race after some moves.
 */

// ---- /api/start

/**
 * All that the page needs to build its screens in one language.
 * @typedef {object} Setup
 * @property {string} lang
 * @property {boolean} backward Whether the language runs from right to left.
 * @property {Record<string, string>} languages Each language's name, by its code.
 * @property {Record<string, string | string[] | Record<string, string>>} words By "table.key".
 *   Each is a text, a list, or a text for each plural form.
 * @property {Screen[]} screens In the order of the tabs.
 * @property {Record<string, Field>} fields By the option's name.
 * @property {string[]} house The options that are house rules.
 * @property {string[]} idle The options that do nothing for a given track.
 * @property {string} paper That of the browser's region.
 * @property {string} letters Those that a seed is made of.
 * @property {number} upload_mb
 * @property {boolean} can_quit Whether the page may stop the server.
 */

/**
 * @typedef {object} Screen
 * @property {string} path Its address. A class view takes its words from the table of this name.
 * @property {string} tab The key of its tab's word under "screens.", and the tab's icon.
 * @property {string | null} link The key of its link's words, if it shares its tab.
 * @property {ViewName} view
 * @property {string} command The product that it makes.
 * @property {boolean} assessed Whether its papers must never lead to their answers.
 * @property {string[]} first The options that a class view shows at first.
 * @property {number | null} count A class view's usual count.
 */

/**
 * @typedef {"sheet" | "class" | "play" | "tracks" | "import" | "draw" | "template" | "blank"
 *   | "referee" | "reprint" | "marks" | "round"} ViewName
 */

/**
 * An option, as the form needs it.
 * @typedef {object} Field
 * @property {string} kind Such as "flag", "input", "several" or "whole".
 * @property {string} label
 * @property {string} hint
 * @property {[value: string, label: string][]} choices
 * @property {number | null} longest How many values a series may have.
 * @property {string} usual
 * @property {string} part What it bears on, such as "track" or "page".
 * @property {string[]} commands Those that take it.
 */

// ---- What all tasks share

/** @typedef {Record<string, string | File>} Options Values and files, by the option's name. */
/** @typedef {number[]} Point A place or a move, as across and up. */
/** @typedef {{name: string, data: string}} Packed A file, in Base64. */

/**
 * @typedef {object} Reply
 * @property {Record<string, Packed>} files By role, such as "output", "output 2" or "key".
 * @property {string[]} notices
 */

/**
 * The reply to a request that was refused.
 * @typedef {object} Failure
 * @property {string} cause
 * @property {string | null} [option] The option or file at fault.
 * @property {Way[]} [ways]
 * @property {string[] | null} [columns] Those of a class list whose names were not found.
 */

/** @typedef {{label: string, values: Changes}} Way A way out of a refusal. */
/** @typedef {Record<string, string | number | boolean | null>} Changes Null clears an option. */
/** @typedef {Record<string, string | number>} Settled What the options have come to. */

/** @typedef {Options & {format?: "svg" | "png"}} PagesRequest With no format, it is a PDF. */
/** @typedef {Reply & {budget?: string[]}} PagesReply `budget` says how much paper they take. */

/**
 * What was proven of a track.
 * @typedef {object} Proof
 * @property {string} difficulty
 * @property {number[]} par For each start point.
 * @property {(number | null)[] | null} [clean_par]
 * @property {number} minutes
 */

/** @typedef {{name?: string, start: Point[]}} Track As in a track file. */
/** @typedef {Proof & {track: Track}} ProvenTrack */

// ---- Sheets and their words

/** @typedef {ProvenTrack & {seed: string | null}} Sheet A given track has no seed. */
/** @typedef {PagesReply & {sheets: Sheet[], settled: Settled}} SheetReply */
/** @typedef {Proof & {name: string, title: string}} BuiltInTrack */
/** @typedef {PagesReply & {tracks: BuiltInTrack[]}} TracksReply */

/**
 * @typedef {object} Card
 * @property {string} title
 * @property {Section} rules
 * @property {Section} questions
 * @property {Section} answers
 * @property {string} rest The parts that no sheet prints, as Markdown.
 */

/** @typedef {{heading: string, items: string[], is_numbered: boolean}} Section */
/** @typedef {Reply & Card} CardReply */

/**
 * @typedef {object} TrackSource
 * @property {boolean} [several] Whether the file holds more than one sheet.
 * @property {Changes} [changes] The options that its sheet was printed with.
 */

/** @typedef {Reply & TrackSource} SourceReply */

// ---- A class

/**
 * The columns that hold groups, levels, languages and absences, each by its number.
 * @typedef {object} Columns
 * @property {string} [group_column]
 * @property {string} [difficulty_column]
 * @property {string} [lang_column]
 * @property {string} [large_print_column]
 * @property {string} [absent_column]
 */

/**
 * @typedef {Columns & {class_list: File, name_column: string[], encoding: string}} NamesRequest
 */

/**
 * @typedef {object} ListedPupil
 * @property {string} name
 * @property {string} group
 * @property {string | null} difficulty
 * @property {string | null} lang
 * @property {boolean} large_print
 * @property {boolean} absent
 */

/** @typedef {{text: string, reason: string}} PassedRow A row that was not taken for a pupil. */

/**
 * `columns` are the list's headings, each after its number: "2 (Table)".
 * @typedef {Reply & {pupils: ListedPupil[], passed: PassedRow[], columns: string[]}} NamesReply
 */

/**
 * `names` has a line for each pupil: name, group, level, language, absence and large print,
 * between tabs. A pack of drawings has its tracks as "file 1", "file 2" and so on.
 * @typedef {Options & {command: string, names?: string, count?: string}} PackRequest
 */

/**
 * @typedef {object} Group
 * @property {string} label
 * @property {string | null} difficulty
 * @property {number[]} places Its pupils, as lines of the request's `names`.
 */

/** @typedef {PagesReply & {groups?: Group[], settled: Settled}} GroupsReply */

/** @typedef {{done: number, total: number}} Progress Each line from /api/pack but the last. */
/** @typedef {PagesReply & {sheets?: Sheet[], round?: number | null}} PackReply Its last line. */

// ---- A printed set

/**
 * @typedef {object} SetContents
 * @property {string} product The command that made it.
 * @property {string} title The teacher's own, if it has one.
 * @property {boolean} is_key Whether this is the teacher's file.
 * @property {boolean} has_exercises
 * @property {{round: number | null, rounds: number, leaders: number, leavers: string[]} | null}
 *   league Only a teacher's file has one. After the last round, `round` is null.
 * @property {Record<string, string | boolean>} look
 * @property {Paper[]} papers
 * @property {{sheet: number | null, name: string}[]} tracks Those that the file can hand on.
 */

/**
 * A pupil's papers, or a sheet or version that has only a number.
 * @typedef {object} Paper
 * @property {string} label The name as it is printed, or the number.
 * @property {boolean} is_named
 * @property {boolean} absent
 * @property {number | null} sheet
 */

/**
 * Besides `file` and the look, it has lists of labels: `only`, `absent` and `add`.
 * @typedef {Record<string, string | string[] | File> & {command: string}} ReprintRequest
 */

// ---- Exercises and their marks

/**
 * Its files are the pictures, by the kind's name.
 * @typedef {Reply & {kinds: Kind[], usual: string[], age: number}} KindsReply
 */

/** @typedef {{name: string, topic: string, suits_age: boolean}} Kind */

/**
 * A sheet to fill in. A row that stays empty is an absence.
 * @typedef {object} Grid
 * @property {string} id What is typed is kept under it.
 * @property {string} name_heading
 * @property {GridColumn[]} columns
 * @property {GridRow[]} rows
 * @property {string} note_heading It is empty if the rows have no notes.
 * @property {boolean} has_totals
 */

/**
 * A cell takes a number within its column's limits, or one of its words.
 * @typedef {object} GridColumn
 * @property {string} heading
 * @property {string} title
 * @property {number} least
 * @property {number} most
 * @property {boolean} halves
 * @property {string[]} words
 * @property {boolean} optional Whether it may stay empty in a row that is filled in.
 */

/**
 * @typedef {object} GridRow
 * @property {string} key
 * @property {string} label
 * @property {boolean} is_named If not, a name can be typed in place of the label.
 * @property {string} note
 * @property {string} group The heading over a run of rows.
 */

/** @typedef {Record<string, {name: string, cells: string[]}>} FilledRows By the row's key. */

/** @typedef {Options} MarksRequest The set's `file`, its `part`, the look, and any `marks`. */

/**
 * `entries` are what the request's marks say. The file is the sheet as CSV, with those in it.
 * @typedef {Reply & {grid: Grid, entries: FilledRows}} GridReply
 */

/** @typedef {GridReply & {part: string, parts: string[]}} MarksReply */
/** @typedef {GridReply & {round: number}} ResultsReply */

// ---- Own tracks

/** @typedef {Options & {file: File, page: string, name: string, reverse: string}} ImportRequest */

/**
 * @typedef {object} Traced
 * @property {number} pages Of the whole file.
 * @property {{advice: string}[]} [flaws]
 * @property {string} [error] Why there is no track.
 */

/** @typedef {Reply & Traced & (ProvenTrack | {track?: undefined})} ImportReply */

/**
 * Each list of places is "x,y x,y", in shares of the board. With no loop, the reply is the paper.
 * @typedef {Options & {loop?: string, start?: string, patches?: string}} SketchRequest
 */

/**
 * The squared paper to draw on. Lengths are in squares.
 * @typedef {object} SketchPaper
 * @property {number[]} size
 * @property {number} margin Round the board, in its picture.
 * @property {number} width Of the road.
 * @property {number} edge How near the road's middle may come to the board's edge.
 * @property {number} most_oil
 */

/** @typedef {{place: Point, advice: string}} Flaw */
/**
 * @typedef {Reply & SketchPaper & {flaws: Flaw[]} & (ProvenTrack | {track?: undefined})}
 *   SketchReply
 */

// ---- Races

/** @typedef {{par: number, points: Point[]}} FastestLap */
/** @typedef {Reply & {name: string, laps: FastestLap[], settled: Settled}} SolveReply */

/**
 * @typedef {object} Crash
 * @property {Point} position Where the move began.
 * @property {Point} point Where it hit.
 * @property {{position: Point, move: Point} | null} rescue The last move that would have saved it.
 */

/**
 * @typedef {object} Car
 * @property {string} player
 * @property {number | null} rank
 * @property {"finished" | "out" | "running" | "illegal"} status
 * @property {number} turns
 * @property {number} distance
 * @property {number} speed
 * @property {number} average_speed
 * @property {number} max_speed
 * @property {number} start The number of its ring.
 * @property {Point} position
 * @property {Crash | null} crash The last one.
 * @property {Crash[]} every_crash
 * @property {string[]} story
 */

/**
 * @typedef {object} Verdict
 * @property {Car[]} classification In turn order.
 * @property {number[]} order The cars' indices, from the winner down.
 * @property {string[]} outcome How the table settles a race that the ranks do not.
 * @property {boolean} restart Whether a crash costs rounds, which then count as turns.
 */

/** @typedef {PagesRequest & {moves: File}} MovesRequest */
/** @typedef {PagesReply & Verdict} RefereeReply */

/** @typedef {{points: Point[], turns: {move: Point, change: Point, speed: number}[]}} Drive */

/**
 * @typedef {object} RaceBoard
 * @property {string} name
 * @property {string} key The same for the same track and rules.
 * @property {number[]} size
 * @property {number} margin
 * @property {number[]} par
 * @property {(number | null)[] | null} clean_par
 * @property {"crash" | "grass"} mishap What leaving the road means under these rules.
 * @property {number} most_change How far a choice can lie from the principal point.
 * @property {number} most_cars
 * @property {Record<string, Drive>} drives "lap", and under Vector race also "clean".
 * @property {Settled} settled
 */

/** @typedef {Reply & RaceBoard} BoardReply */

/**
 * `cars` has a name on each line, `rings` is "2 1", and `moves` holds the steps, between spaces.
 * @typedef {Options & {cars: string, rings: string, moves: string}} PositionRequest
 */

/** @typedef {{player: string, start: number}} Driver With the number of their ring. */
/** @typedef {Reply & {key: string, drivers: Driver[], steps: string[]}} PaperRaceReply */

/**
 * @typedef {object} Choice
 * @property {Point} move
 * @property {Point} change From the principal point.
 * @property {Point} point Where the move ends.
 * @property {"safe" | "mishap" | "doomed"} fate
 */

/**
 * @typedef {object} Turn
 * @property {number} car
 * @property {number} round
 * @property {Point} momentum
 * @property {Choice[]} choices
 * @property {string} surface
 * @property {number} lap
 * @property {number} laps
 */

/**
 * It `misses` these rounds before its next move. It is `parked` if its moves on paper ran out.
 * @typedef {Car & {points: Point[], misses: number[], parked: boolean}} RacingCar
 */

/**
 * @typedef {object} Position
 * @property {RacingCar[]} classification
 * @property {number[]} order
 * @property {string[]} outcome
 * @property {boolean} restart
 * @property {Turn | null} turn Null once the race is over.
 * @property {string[]} latest What the last move led to.
 */

/** @typedef {Reply & Position} PositionReply */

export {};
