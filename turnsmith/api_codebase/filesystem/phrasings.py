"""What people ask about their files, and what the assistant says back."""

from turnsmith.api_codebase.filesystem import corpus
from turnsmith.api_codebase.filesystem import habits as h
from turnsmith.api_codebase.filesystem import kinds as k
from turnsmith.api_codebase.filesystem import tools as t
from turnsmith.api_codebase.filesystem.tools import domain
from turnsmith.kit import SERIES, Fallback, Find, If, Kind, Request, before

UNSEEN = before("read_file", "view_sorted_file")
UNSAMPLED = before("read_file", "view_sorted_file", "read_first_lines", "read_last_lines")
LOOKING = ["review", "editing"]

domain.topic(
    "tidying",
    """
    My [laptop|computer|hard drive|home folder] [is a mess|has gotten out of hand|is overdue for a clear-out|looks like a junk drawer].
    I'm [finally|slowly|at last] [getting around to organizing|sorting out|decluttering|putting some order into] my [files|folders|computer].
    I've [set aside|got|blocked out] [ten minutes|half an hour|the afternoon|my lunch break] [for some digital housekeeping|to tidy my folders|to get my files in order].
    I [keep getting|just got|woke up to] [a warning|a pop-up|an alert] about [low disk space|my storage filling up|the drive being nearly full].
    [It's raining|My meeting got cancelled|The kids are out|It's a slow day], so I'm [tackling|going through|straightening out] [my files|the clutter on this machine|my folders].
    I [can never find anything|waste too much time hunting for things|keep losing track of things] on this [computer|laptop|machine].
""",
)
domain.topic(
    "editing",
    """
    I'm [updating|catching up on|working through|touching up] [my lists|my notes|a few documents|some of my records] [today|this morning|before I forget|between meetings].
    [A few|Some|Several] of my [files|lists|notes] [are out of date|need small changes|have fallen behind|could use some attention].
    I [jotted down|scribbled|noted] some [changes|updates|corrections] [on the train|on a napkin|last night|during a call] and [want to get them in|need to type them up].
    My [text editor|usual editor|notes app] [keeps freezing|won't open|is acting up], so I'm [doing this through you|relying on you today|working from here].
    I'm [away from my desk|on the bus|stuck in a waiting room|between appointments] and [have some edits to make|need to update a file or two].
""",
)
domain.topic(
    "review",
    """
    I'm [trying to remember|piecing together|working out] [where I left off|what I wrote down|what state my files are in].
    I [just got back from|have been away on|am catching up after] [vacation|a work trip|leave] and [can't recall what's where|need to get my bearings|have forgotten what I saved].
    [My partner|A colleague|My sister|My manager|A friend] [asked me about|has questions about|wants details from] [one of my files|something I wrote down|some records I keep].
    I've got [a call|a meeting|a catch-up] [in ten minutes|after lunch|first thing tomorrow] and [want my facts straight|need to check a few files|haven't looked at my notes].
    I'm [double-checking|looking over|skimming] [a few documents|my records|some saved files] before [the weekend|I sign off|anyone else sees them].
""",
)
domain.topic(
    "safekeeping",
    """
    [A friend|My neighbor|A coworker|My cousin] [lost years of files|had a drive die|got a laptop stolen] [last week|recently|the other day], and [it scared me|I don't want to be next|now I'm nervous].
    This [laptop|computer|machine] [goes in for repair|is being replaced|gets upgraded] [tomorrow|next week|in a few days], so I'm [getting my files ready|taking precautions].
    [It's time for|I'm doing|I keep putting off] my [weekly|monthly|quarterly] [backup routine|file check-up|round of backups].
    I [overwrote|lost|wiped] something [important|I needed] [by accident|through carelessness] [once|last month|last year], so I'm being [careful|extra cautious] now.
    [Someone else|My nephew|A temp|My roommate] [will be using|is borrowing] this [computer|laptop] [for a while|next week|soon], and I want my files [safe|in good order].
""",
)

domain.share(SERIES, k.SIZE, "[those sizes in KB|the sizes you've given me, in KB]")
domain.share(
    SERIES,
    Find(
        "list_folder",
        "the file sizes in [my working directory|the current folder] (in KB)",
        field="files.size_kb",
        when=lambda c: any(file.binary_kb and file.folder == c.state.working_directory for file in c.state.files),
    ),
)

_ROW = "- {name} ({size_kb}, modified {modified})"
_TAKEN = "[If that name is taken|If there's one by that name already|Should that name be in use], [call it|go with|use] {name}[| instead]."
_CLASH = "If [there's already a file with that name there|that name is taken there|it clashes with a file that's already there], [use|go with|put it in] {folder} instead."

domain.add(
    Request(
        t.get_working_directory, topics=["tidying", "review"], weight=0.7, when=lambda c: not c.done, answer="folder",
        asks="""
            which [folder|directory] I'm [currently in|working in|in right now|in at the moment]
            [What's|What is] my [current|present] [working directory|folder]?
            the [full |]path of [my working directory|the folder I'm in]
            Which [folder|directory] [am I in|did I end up in|are we working in][| right now| at the moment]?
            terse: [Current|Working] directory?
            expert: print [the|my] working directory
        """,
        says="[You're in|Your working directory is|You're currently in] {folder}.",
    ),
    Request(
        t.change_directory, topics=["tidying", "review", "editing"], weight=1.2, when=lambda c: len(c.done) < 3,
        only={"folder": lambda c, folder: folder.folder != c.state.working_directory and h.filled(c, folder)},
        asks="""
            [switch|change|set] [my|the] working directory to {folder}
            [go|navigate|switch over|take me] to {folder}
            make {folder} my [working directory|current directory]
            I [want|need|would like] to work [in|from] {folder}[| for a bit| for now], so [switch to it|take me there|change to it].
            expert: cd [to|into] {folder}
        """,
        says="[You're now in|The working directory is now|Switched to] {folder}.",
    ),
    Request(
        t.list_folder, topics=["tidying", "review", "safekeeping"], weight=2.5, answer="files.path",
        only={"folder": h.filled}, when=before("list_folder", "zip_folder"),
        asks="""
            [which|what] files [are in|I have in|I've been keeping in|are sitting in|ended up in] {folder}
            [list|show me|run through|name] the files [in|inside|stored in] {folder}
            a [list|listing|rundown] of the files in {folder}
            [What|Which] files [have I got|do I have|did I put|are there] in {folder}?
            terse: Files in {folder}?
            chatty: I haven't [peeked|looked] inside {folder} in [ages|forever|a while]. What files are [in there|hiding in there]?
            formal: [enumerate|itemize] the files [held|contained] in {folder}
        """,
        each=_ROW, says="[These files are in|Here's what's in|I found these in] {folder}: {files}",
        notes={"trouble": "[File missing from|Something has vanished from|Incomplete sync of] {folder} | [I expected more files in|Not everything I saved is showing in] {folder}. [Can it be restored?|Please check the sync.|Is there a backup?]"},
    ),
    Request(
        t.list_folder, topics=["tidying", "review"], answer="files.path",
        when=lambda c: c.done in ([], ["get_working_directory"]),
        asks="""
            [which|what] files are in [the current folder|my working directory|the folder I'm in]
            [list|show me] the files in [the current directory|my current folder|the directory I'm working in]
            What files [have I got|are there|can you see] in [the current folder|my working directory]?
            expert: ls the [current|working] directory
        """,
        each=_ROW, says="[These files are in|Here's what's in] {folder}: {files}",
    ),
    Request(
        t.list_folder, topics=["tidying", "safekeeping"], weight=0.7, fixed={"hidden": True}, answer="files.path",
        only={"folder": lambda c, folder: any(file.hidden for file in h.files_in(c, folder))}, when=before("list_folder"),
        asks="""
            [list|show me|name] [all the files|every file] in {folder}, [hidden ones included|including the hidden ones|even the hidden ones]
            [What|Which] files are in {folder}, [counting|including] [hidden ones|any that are hidden]?
            a [full|complete] list of the files in {folder}, [with the hidden ones|hidden ones and all]
            expert: list {folder} [with dotfiles|including dotfiles]
        """,
        each=_ROW, says="[Hidden files included|Counting hidden files], {folder} holds: {files}",
    ),
    Request(
        t.find_files, topics=["tidying", "review", "editing", "safekeeping"], weight=1.5, answer="matches.folder_name",
        when=lambda c: not c.done, kinds={"name": Kind("name of a file")},
        draw={"name": lambda c: c.rng.choice([file.name for file in c.state.files if not file.hidden])},
        asks="""
            where [I saved|I put|I left|I've stored] {name}
            [which folder|what folder] {name} [is in|ended up in|lives in|got saved to]
            I [can't find|have misplaced|can't seem to locate] {name}. Where [is it|did it go|has it got to]?
            [track down|locate|hunt down] {name} and tell me where it is
            the location of {name}
            terse: Where's {name}?
        """,
        each="{path}", says="[I found|The search turned up] {matches}.",
        notes={"news": "[Found|Tracked down|Finally located] {name}[, so no need to resend it|. You can stop looking.|. Panic over.]"},
    ),
    Request(
        t.find_files, topics=["tidying", "safekeeping"], answer="matches.path", when=lambda c: len(c.done) < 2 and "find_files" not in c.done,
        kinds={"name": Kind("part of a name", say='"{}"')},
        draw={"name": lambda c: c.rng.choice([file.stem.rpartition("-")[2] if file.type == "pdf" else file.extension for file in c.state.files if not file.hidden])},
        asks="""
            which of my files have {name} in [the name|their names]
            [find|list|dig up|round up] [every file|all the files] with {name} in the name
            [Search|Look through] all my folders for file names [containing|that include] {name}. What [comes up|do you get]?
            a list of [all my files|the files] whose names [contain|include] {name}
        """,
        each="- {path}", says="[These match|Here's what matches|I found]: {matches}",
    ),
    Request(
        t.find_folders, topics=["tidying", "review"], weight=0.6, when=lambda c: not c.done, shows="matches.folder",
        kinds={"name": Kind("name of a folder")},
        draw={"name": lambda c: c.rng.choice([folder.name for folder in c.state.folders if folder.folder.count("/") > 1])},
        asks="""
            where my {name} folder [is|lives|is tucked away|has got to]
            the [full |exact |]path [to|of] [my|the] {name} folder
            I [know I have|remember making|definitely made] a folder called {name}. Where is it?
            [locate|track down] [my|the] {name} [folder|directory]
        """,
        each="{folder}", says="[It's at|You'll find it at|Its path is] {matches}.",
    ),
    Request(
        t.list_recent_files, topics=["review", "safekeeping"], answer="files.path", when=lambda c: len(c.done) < 2 and k.undisturbed(c),
        keep=lambda c: all((c.today - file.modified).days != c.args["days"] for file in c.state.files),
        asks="""
            which files [I've changed|I've saved|have been modified|got updated] [in|over|within] the [last|past] {days}
            [list|show me|pull up] [the files|every file] [modified|changed|saved] [in|during] the [last|past] {days}
            [What|Which] files have I [touched|worked on|saved] [in|over] the [last|past] {days}?
            terse: Files changed in the last {days}?
        """,
        each="- {path} ({modified})", says="[These were modified in that time|Here they are, newest first]: {files}",
    ),
    Request(
        t.get_file_info, topics=["tidying", "safekeeping"], weight=1.5, answer="size_kb", only={"path": lambda c, file: file.binary_kb},
        when=before("list_folder"),
        asks="""
            how [big|large] [{path}|it] is in [KB|kilobytes]
            how many [KB|kilobytes] [{path}|it] [takes up|comes to|uses]
            the size of {path}[, in KB| in kilobytes]
            How many [KB|kilobytes] [is {path}|does {path} take up|does it take up]?
            terse: Size of {path} in KB?
        """,
        why="[There's a limit on email attachments|The upload form is fussy about size|I'm watching my storage|My connection is slow today].",
        again="[And|What about|How about] {path}?",
        says="{name} [is|takes up|comes to] {size_kb}.",
        notes={
            "news": "{name} is {size_kb}. [Is that OK to email?|Will your inbox take that?|Want a link instead?]",
            "trouble": "[Upload fails for|Cannot attach] {name} | The file is [only |just |]{size_kb}, but [the upload stalls every time|it is rejected as too large|I get a timeout].",
        },
    ),
    Request(
        t.get_file_info, topics=["review", "safekeeping", "tidying"], answer="modified", only={"path": h.untouched},
        when=before("list_folder", "list_recent_files"),
        asks="""
            what date [{path}|it] was last [modified|changed|saved|updated]
            the date [of the last change to|I last saved] {path}
            [On what date|What date] did I last [save|change|update] [{path}|it]?
            [look up|check|tell me] the [modified|last-modified|modification] date [of|on] {path}
            expert: What's the last-modified date on {path}?
        """,
        again="[And|What about|How about] {path}?",
        says="{name} was last [modified|changed|saved] on {modified}.",
        notes={
            "news": "My copy of {name} [dates from|was last saved on] {modified}. [Is yours newer?|Do you have a later one?|Does that sound right?]",
            "trouble": "[Recent changes lost in|Old version of] {name} | It shows {modified} as the last change, but [I saved it after that|I'm sure there was a later version].",
        },
    ),
    Request(
        t.get_file_info, topics=["safekeeping", "editing"], weight=0.5, shows="read_only", only={"path": h.untouched},
        when=before("set_read_only"),
        asks="""
            whether [{path}|it] is [read-only|write-protected|locked against changes]
            Is [{path}|it] [set to read-only|marked read-only|protected from edits]?
            Did I [leave|mark] {path} read-only?
        """,
        says=lambda result: "Yes, {name} is read-only." if result["read_only"] else "No, {name} [isn't read-only|is writable].",
    ),
    Request(
        t.get_disk_usage, topics=["tidying", "safekeeping"], weight=1.5, answer="size_kb", only={"folder": h.sizeable},
        asks="""
            how many [KB|kilobytes] {folder} [takes up|is using|adds up to|occupies][| on disk| in all]
            the [total size|disk usage|combined size] of {folder}[, in KB| in kilobytes]
            How much [space|room|storage] [does {folder} take up|is {folder} using], in [KB|kilobytes]?
            terse: Disk usage of {folder}, in KB?
            expert: What's the footprint of {folder} in KB?
        """,
        why="[I'm close to my storage quota|Something is eating my disk space|My USB stick is nearly full|My cloud plan is tiny].",
        again="[And|What about|How about] {folder}?",
        says="{folder} [takes up|uses|comes to] {size_kb}.",
        notes={
            "news": "My {name} folder [comes to|weighs in at] {size_kb}[, in case you need to make room|. Have you got space for it?]",
            "post": "[Digital clutter check|Storage audit]: {size_kb} in my {name} folder. [Could be worse.|How does yours compare?]",
            "trouble": "[Storage quota question|Disk space warning] | {folder} holds [only|just] {size_kb}, yet [I keep being told the disk is full|my quota shows as used up].",
        },
    ),
    Request(
        t.read_file, topics=LOOKING, weight=3, shows="lines", only={"path": h.readable}, when=before("view_sorted_file"),
        asks="""
            [show me|read me|print out|display] [the contents of|everything in|the full text of|what's in] {path}
            what [I wrote in|I've got in|is written in|I put in] {path}
            the [contents|full text|whole text] of {path}
            What does [{path}|it] [say|have in it|contain]?
            [open it|pull it up|open {path}|pull up {path}|bring up {path}] so I can [read it|look it over|see what it says]
            chatty: I've [completely|totally] forgotten what's in {path}. [Read it to me?|Can you show me?]
            expert: [cat|dump] {path}
        """,
        again="[And|Now|Same for] {path}[.|, please.]",
        says="[Here's|This is] {name}: {lines}", each="- {}",
        notes={
            "news": "[Just reread|I've been through|Had a look at] {name}. [Can we go over it later?|I have a couple of questions.|Looks fine to me.|A few things need updating.]",
            "trouble": "[Entries missing from|Possible data loss in] {name} | {path} [opens fine|can be read], but [some lines I added are gone|it is shorter than I remember].",
        },
    ),
    Request(
        t.read_first_lines, topics=LOOKING, shows="lines", only={"path": h.readable}, when=UNSEEN,
        asks="""
            [show me|read me|print|give me] [just |only |]the [first|top|opening] {count}[ of {path}|]
            the [first|top] {count} [of|from] {path}
            What [are|do you see in] the first {count} of {path}?
            How does [{path}|it] [start|begin]? The first {count} [will do|should be enough].
            expert: head {path}, first {count} only
        """,
        says="{name} [starts|begins] with: {lines}", each="- {}",
    ),
    Request(
        t.read_last_lines, topics=LOOKING, weight=1.3, shows="lines", only={"path": h.readable}, when=UNSAMPLED,
        asks="""
            [show me|read me|print|give me] [just |only |]the [last|final|bottom] {count}[ of {path}|]
            the [last|final] {count} [of|from] {path}
            What [are|have I got in] the last {count} of {path}?
            How does [{path}|it] end? [The last {count} will do|I only need the final {count}].
            expert: tail the last {count} of {path}
        """,
        why="[I don't want to enter anything twice|The newest entries are at the bottom|I forget how far I got|I think the end got cut off].",
        says="{name} [ends|finishes] with: {lines}", each="- {}",
    ),
    Request(
        t.search_in_file, topics=LOOKING, weight=2, shows="lines", only={"path": h.readable}, draw={"text": h.used_item},
        when=lambda c: UNSAMPLED(c) and k.undisturbed(c),
        asks="""
            [search|scan|look through|check] [{path}|it] for {text}
            what [{path}|it] says about {text}
            [find|pull out|show me] [the line|any lines|whatever lines there are] [with|mentioning|containing] {text} in {path}
            I [think|know|believe] {text} [comes up|appears|is mentioned] in {path}. What does [that line|the entry] say?
            expert: grep [{path}|it] for {text}
        """,
        again="[And|What about|Anything on] {text}?",
        each='"{}"', says="[In {name} I found|{name} has the line|The match in {name} is] {lines}.",
        notes={"news": "[I checked, and|You were right:|For the record,] {name} [says|has] {lines}"},
    ),
    Request(
        t.count_file_text, topics=["review"], answer="line_count", only={"path": h.readable}, when=UNSEEN,
        asks="""
            how many lines [{path} has|there are in {path}|it has|{path} runs to]
            [count|total up] the lines in [{path}|it]
            the [line count|number of lines] [for|in] {path}
            How many lines [long is|are there in] [{path}|it]?
            terse: Line count [for|of] {path}?
        """,
        again="[And|What about|How about] {path}?",
        says="{name} [has|runs to|contains] {line_count:line}.",
        notes={"news": "{name} is [up to|at] {line_count} entries[ now| so far|. Anything to add?]"},
    ),
    Request(
        t.count_file_text, topics=["review"], answer="word_count", only={"path": lambda c, file: h.readable(c, file) and file.type == "text"},
        asks="""
            how many words [{path} contains|there are in {path}|it contains|{path} comes to]
            [count|tally] the words in [{path}|it]
            [the|a] word count [for|on] {path}
            How many words [have I written|are there] in [{path}|it]?
        """,
        why="[I only have an index card to copy onto|I was told to keep things short|I like to keep these things brief].",
        again="[And|What about|How about] {path}?",
        says="{name} [has|comes to|contains] {word_count:word}.",
    ),
    Request(
        t.count_file_text, topics=["review"], weight=0.5, answer="character_count",
        only={"path": lambda c, file: h.readable(c, file) and h.untouched(c, file)},
        asks="""
            how many characters [{path} contains|there are in {path}|it contains]
            count the characters in [{path}|it]
            [the|an exact] character count [for|of] {path}
            How long is [{path}|it] in characters?
        """,
        why="[The form I'm pasting into has a length limit|A text message only holds so much|The comment box only takes so much].",
        says="{name} [has|is made up of] {character_count:character}.",
    ),
    Request(
        t.view_sorted_file, topics=["review"], shows="lines", only={"path": h.readable},
        asks="""
            [show me|read me|display] [the lines of {path}|its lines] [in alphabetical order|sorted from A to Z|alphabetically]
            [a sorted|an alphabetized|an A-to-Z] view of {path}
            [What does {path}|What does it] look like [in alphabetical order|with the lines sorted]? [Don't change the file|Just show me, don't save it].
            expert: print [{path}|it] sorted, without [touching|modifying] the file
        """,
        says="[In alphabetical order|Sorted], {name} reads: {lines}", each="- {}",
    ),
    Request(
        t.compare_files, topics=["review", "safekeeping"], weight=1.5, shows="only_in_first only_in_second",
        only={"first": h.has_earlier_version}, draw={"second": h.other_version},
        asks="""
            compare {first} [with|against|to] {second}[| line by line]
            [how|where] {first} differs from {second}
            the differences between {first} and {second}
            [What's different|Which lines differ] between {first} and {second}?
            expert: diff {first} against {second}
        """,
        why="[I seem to have two versions going|I can't tell which version to trust|I think two of my files have drifted apart].",
        each='"{}"', says="Only {first} has {only_in_first}, [while|and] only {second} has {only_in_second}.",
        notes={
            "news": "The two versions of {first.name} [don't match|have drifted apart]. [Which one have you been using?|I'll merge them later.]",
            "trouble": "[Conflicting copies of|Sync conflict on] {first.name} | {first} and {second} [have different lines|no longer match]. [Which is the right one?|Please advise.]",
        },
    ),
    Request(
        t.create_file, topics=["editing"], weight=1.5, draw={"name": h.new_file_name},
        only={"folder": lambda c, folder: folder.name in (*corpus.OUTLINES, "documents", "desktop", "shared") or h.is_new(folder)},
        asks="""
            [create|make|start|set up] [an empty|a blank|a new, empty] file [called|named] {name} in {folder}
            [add|put] [a blank|an empty] file [in|inside] {folder} [under the name|with the name] {name}
            I [need|want|could use] [a fresh|a new] file in {folder}. [Call it|Name it] {name} and leave it [empty|blank].
            terse: New empty file {name} in {folder}.
            expert: touch {name} in {folder}
        """,
        why="[I'm starting a new list|I need somewhere to jot things down|I'm tired of keeping things on sticky notes|There's one more thing I want to keep track of].",
        gaps={"name": "[create|make|start] [an empty|a blank|a new] file in {folder}"},
        fallback=Fallback("name", h.taken_file_name, _TAKEN, says="There was already a file called {name}."),
        says="[I've created|I made] {path}.",
        notes={"news": "[I've started|Just set up] {name}. [Send me anything that should go in it.|Nothing in it yet.|Ideas welcome.]"},
    ),
    Request(
        t.write_file, topics=["editing"], weight=1.2, draw={"text": h.new_line},
        only={"path": lambda c, file: h.editable(c, file) and h.untouched(c, file)},
        asks="""
            [overwrite|replace everything in|replace the whole contents of] [{path}|it] with {text}
            [wipe|clear|empty] [{path}|it] and [start it over|begin again] with [just |the line |]{text}
            rewrite {path} so that [all it says is|its only line is|it contains nothing but] {text}
            [Everything|What's] in {path} is [out of date|stale|no use now]. Replace [it all|the lot] with {text}.
        """,
        why="[I want a clean slate|I'm starting from scratch|The old entries no longer apply|Plans have changed completely].",
        gaps={"text": "[overwrite|replace the contents of] {path} with [my new text|some new wording|a new first entry]"},
        says="{name} now [contains only|holds just|has the single line] \"{text}\".",
        notes={"news": "[I've started|Heads up, I started] {name} over[ from scratch|, so ignore the old entries|. The old lines are gone.]"},
    ),
    Request(
        t.write_file, weight=12, draw={"text": h.new_line}, when=lambda c: c.done[-1:] == ["create_file"],
        only={"path": lambda c, file: h.editable(c, file) and not file.content},
        asks="""
            [write|put|type|save] {text} [in|into] [{path}|it]
            [start|kick] [{path}|it] off with [the line |]{text}
            The first line of {path} should [be|read|say] {text}.
        """,
        says="{name} now [reads|says|contains] \"{text}\".",
        notes={"news": "[Made a start on|The first entry is in] {name}[. More to come.|, feel free to add to it]"},
    ),
    Request(
        t.append_to_file, topics=["editing"], weight=4, draw={"text": h.new_line},
        only={"path": lambda c, file: h.editable(c, file) and file.content},
        asks="""
            [add|append] [the line |the entry |]{text} to [the end of |the bottom of |][{path}|it]
            [put|stick|write|enter] {text} [at the bottom|on a new line at the end|as the last line] of {path}
            tack {text} onto the end of [{path}|it]
            [extend|update] {path} with [one more line|a new last line|an extra line at the end] [saying|that reads] {text}
            I [left something out of|have one more entry for|need another line in] {path}. [Add|Append] {text}[| at the end].
            terse: Append to {path}: {text}.
            formal: [record|insert] {text} as the final line of {path}
        """,
        why="[Something just came to mind|I'll forget if I don't write it down|I missed an item last time|I just remembered something].",
        again="[Add|Also add|Now append] {text} [too|after that|underneath].\n[One more line|Another one for the same file]: {text}.",
        gaps={"text": "[add|append] [a line|one more entry|a new line] to {path}\nI have something to add [to|at the end of] {path}."},
        ifs=[If("count_file_text", "line_count", "below", "the file has [fewer than|under] {} lines", says="It has {} lines, so I didn't add anything.")],
        says="[I've added|I appended|Added] \"{text}\" to [the end of |]{name}.",
        notes={
            "news": "[Added|I've put in|Just added] '{text}' [at the end of|at the bottom of] {name}[|, so you don't have to|. Shout if that's wrong.]\n{name} has [a new entry|one more line] now. [Take a look when you can.|Let me know what else is missing.]",
            "trouble": "[Edit not syncing|Change not showing elsewhere] | I added a line to {name}, but [my phone|my other computer|the web view] [still shows the old version|hasn't picked it up].",
        },
    ),
    Request(
        t.replace_in_file, topics=["editing"], weight=2, draw={"old": h.used_item, "new": h.unused_item},
        only={"path": lambda c, file: h.editable(c, file) and h.readable(c, file) and h.untouched(c, file)},
        asks="""
            [replace {old} with|swap {old} for] {new} in [{path}|it]
            [change|correct|switch] {old} to {new} [in|throughout] {path}
            [edit|fix|update] [{path}|it] so that it says {new} [instead of|in place of|rather than] {old}
            I [wrote|typed|put] {old} in {path}, but it should [be|say] {new}. [Fix that|Swap it|Make the change].
            expert: substitute {new} for {old} in {path}
        """,
        why="[I got one entry wrong|There's been a change of plan|I spotted a mistake|I mixed two things up].",
        gaps={"new": "replace {old} in {path} with [something else|the right wording]"},
        says="[I've replaced|Replaced] \"{old}\" with \"{new}\" in {name}.",
        notes={"news": "[Small fix|One change|Correction] in {name}: [it now says|it's now] {new}[, not| instead of] {old}"},
    ),
    Request(
        t.copy_file, topics=["safekeeping"], weight=3, only={"path": h.copyable, "folder": lambda c, folder: h.suits(c, folder) and (folder.name in corpus.CATCH_ALLS or h.is_new(folder))},
        asks="""
            copy [{path}|it] [to|into|over to] {folder}
            [put|save|drop|place] a copy of [{path}|it] [into|in] {folder}
            I [want|need|would like] a [second|spare] copy of {path}, under the same name. [Put|Save] it in {folder}.
            [duplicate|copy] {path} into {folder}, [keeping the original where it is|leaving the original alone]
            terse: Copy {path} to {folder}.
        """,
        why="[I'd hate to lose anything|One copy never feels like enough|Better safe than sorry|I like having things in two places|I don't trust myself not to break something].",
        again="[Do the same with|Same for|Same destination for] {path}.",
        gaps={"path": "copy one of my files [to|into] {folder}"},
        fallback=Fallback("folder", h.clash, _CLASH, says="{folder} already has a file of that name."),
        says="[I've copied {name} to {folder}|The copy is at {path}|There's now a copy at {path}].",
        notes={
            "news": "[There's a copy of|I've put a copy of] {name} in the {folder.name} folder[| if you need it|, just in case]",
            "post": "[Just made a spare copy of a file I'd hate to lose|Actually backed something up today]. [Consider this your reminder.|Go do yours.|Future me says thanks.]",
            "trouble": "[Include|Check backups for] {folder} | I copied {name} there and [want to be sure that folder is backed up|need it covered by the nightly backup].",
        },
    ),
    Request(
        t.copy_file, topics=["safekeeping", "editing"], weight=1.2, only={"path": h.copyable}, draw={"name": h.variant(corpus.COPY_NAME)},
        when=before("copy_file"),
        asks="""
            [duplicate|clone|copy] [{path}|it] as {name}, [in the same folder|right next to the original]
            [make|save] a copy of [{path}|it] [called|named] {name} [alongside the original|in the same folder]
            I [want|need] a duplicate of {path} [next to|beside] the original. [Call|Name] it {name}.
            terse: Duplicate {path} as {name}, same folder.
        """,
        why="[I want something to fall back on|I'm about to experiment|I might regret my next round of changes].",
        says="[The duplicate is|I've saved the copy as] {path}.",
        notes={"news": "[I saved a fallback as|If anything goes wrong, there's] {name}"},
    ),
    Request(
        t.move_file, topics=["tidying"], weight=4, only={"path": h.movable, "folder": h.suits},
        asks="""
            [move|shift|transfer|relocate] [{path}|it] [to|into|over to] {folder}
            [put|store] [{path}|it] [in|inside] {folder} instead of where it is now
            I [think|see|just noticed] {path} [is misfiled|has been misplaced|needs a better home]. Move it [to|into] {folder}.
            I'd [rather|prefer to] keep {path} somewhere else, so move it [to|into] {folder}.
            terse: Move {path} to {folder}.
            expert: mv {path} [to|into] {folder}
        """,
        why="[I keep looking in the wrong place|I'm trying to give everything a proper home|I'm rearranging a bit|Things have ended up all over the place].",
        again="[Do the same with|Same for|Same destination for] {path}.",
        gaps={"folder": "move {path} [to another folder|somewhere else|into a different folder]", "path": "move one of my files [to|into] {folder}"},
        fallback=Fallback("folder", h.clash, _CLASH, says="{folder} already has a file of that name."),
        says="[I've moved {name} to|{name} is now in|Moved {name} into] {folder}.",
        notes={
            "news": "[I moved|FYI, I've moved] {name} to the {folder.name} folder[|, in case you go looking for it|. Update your shortcuts.]",
            "post": "[Putting files where they belong|Sorting my folders], one at a time. [Oddly satisfying.|Send coffee.|Who even am I?]",
            "trouble": "[Broken shortcut to|Link no longer opens] {name} | [Since I moved the file to|Now that it is in] {folder}, [the old link gives an error|my shortcut fails].",
        },
    ),
    Request(
        t.rename_file, topics=["tidying", "editing"], weight=2.5, only={"path": h.renamable}, draw={"name": h.variant(corpus.NEW_NAME)},
        asks="""
            rename [{path}|it] to {name}
            change the name of {path} to {name}
            give [{path}|it] the [new |]name {name}
            I'd [like|prefer] {path} to be [called|named] {name}[| from now on| instead].
            terse: Rename {path}: {name}.
        """,
        why="[I keep mixing up my files|I'm trying to name things consistently|I want to spot things at a glance|My file names are too vague].",
        gaps={"name": "rename {path}\n[give {path} a different name|change the name of {path}]"},
        says="[I've renamed the file to|The file is now called|The file's new name is] {name}.",
        notes={
            "news": "[I renamed a file. Look for|One of the files has a new name:|The file you want is now called] {name}",
            "trouble": "[Renamed file not in search|Search index out of date] | I renamed a file to {name}, and [desktop search can't find it|only the old name comes up].",
        },
    ),
    Request(
        t.delete_file, topics=["tidying"], weight=3, only={"path": h.disposable}, dismisses=True,
        when=lambda c: c.done[-1:] != ["set_read_only"],
        asks="""
            [delete|erase|get rid of|remove] {path}[| for good| permanently]
            [delete|get rid of] [it|{path}] [altogether|completely]
            I [don't need|have no more use for|am finished with] {path}[. Delete it|, so delete it|. You can erase it].
            chatty: It's time to [say|wave] goodbye to {path}. Delete it!
            formal: [permanently delete|dispose of] {path}
            expert: rm {path}
        """,
        why="[Old files just pile up|Every little bit of space helps|I'm being ruthless today|I hang on to far too much|Less clutter is the goal].",
        again="[Delete {path} too|Same for {path}|And get rid of {path} as well].",
        gaps={"path": "[delete|get rid of] one of my files\nThere's a file I [want|need] [deleted|erased]."},
        ifs=[If("get_file_info", "size_kb", "above", "it's [bigger than|over|larger than] {}", says="It's only {}, so I've kept it.")],
        says="[I've deleted|Deleted|I removed] {removed}.",
        notes={
            "news": "[I deleted|I've thrown out|Got rid of] {path.name}[. Hope you didn't need it.|, so don't go looking for it| during my cleanup]",
            "post": "[Deleted|Finally let go of] {path.name}. [Felt great.|Digital decluttering is underrated.|One down, hundreds to go.]",
            "trouble": "[Purge|Remove] {path.name} from backups | I deleted {removed} and [want the server copies gone too|need it removed from the backups as well].",
        },
    ),
    Request(
        t.set_read_only, topics=["safekeeping", "editing"], weight=1.8, fixed={"read_only": True},
        only={"path": lambda c, file: file.size_kb and not (file.read_only or file.hidden)}, when=lambda c: c.done,
        asks="""
            [make|mark] [{path}|it] read-only
            [write-protect|lock] [{path}|it] so [nobody can change it|it can't be edited|I don't alter it by mistake]
            [set|switch] {path} to read-only
            I don't want [anyone changing|any more edits to] {path}. [Make it read-only|Lock it].
        """,
        why="[I'm clumsy with the delete key|Other people use this computer|Accidents happen|Some things are best left as they are].",
        again="[Lock {path} too|Same for {path}|Do the same with {path}].",
        gaps={"path": "[make|mark] one of my files read-only"},
        says="{name} is [now read-only|read-only now|locked as read-only].",
        notes={"news": "[I've locked|I write-protected] {name}. [Ask me if it needs changing.|No more edits, please.|Consider it final.]"},
    ),
    Request(
        t.set_read_only, topics=["editing"], weight=1.5, fixed={"read_only": False}, only={"path": lambda c, file: file.read_only},
        when=lambda c: len(c.done) < 3 and "set_read_only" not in c.done,
        asks="""
            make [{path}|it] [writable|editable][| again]
            [take|lift] the [read-only flag|write protection] off [{path}|it]
            unlock [{path}|it] [for editing|so I can change it]
            I [need|want] to be able to edit {path}, so [turn off read-only|remove its write protection].
        """,
        why="[My changes wouldn't save earlier|I locked something too soon|It turns out I wasn't finished].",
        says="{name} [is writable again|can be edited now|is no longer read-only].",
        notes={"news": "{name} is [unlocked|editable again][, so go ahead with your changes| if you want to add anything]"},
    ),
    Request(
        t.make_folder, topics=["tidying", "safekeeping"], weight=2, only={"parent": h.can_nest}, when=lambda c: len(c.done) < 4,
        draw={"name": lambda c: c.text(corpus.NEW_FOLDER, year=c.today.year)},
        asks="""
            [create|make|set up] a [new |]folder [called|named] {name} [in|inside|under] {parent}
            add a subfolder [called|named] {name} to {parent}
            I [need|want|could use] a [new folder|subfolder] [in|inside] {parent}. [Call|Name] it {name}.
            terse: New folder {name} in {parent}.
            expert: mkdir {name} under {parent}
        """,
        why="[I need a bit more structure|Some things should be kept apart|I'm trying a new filing system|Everything is lumped together at the moment].",
        gaps={"name": "[create|make|add] a [new folder|subfolder] [in|inside] {parent}"},
        says="[I've created|I made|The new folder is] {folder}.",
        notes={
            "news": "[There's a new folder|I've made a folder] called {name}[. Use it from now on.| under {parent.name}]",
            "trouble": "[Share|Sync] the {name} folder | I created {folder} and [need it shared with my team|would like it added to the sync list].",
        },
    ),
    Request(
        t.remove_folder, topics=["tidying"], weight=1.3, dismisses=True,
        only={"folder": lambda c, folder: folder.name in corpus.LEFTOVERS},
        asks="""
            [remove|delete|get rid of|clear away] {folder}
            [There's nothing in|I never put anything in|I never ended up using] {folder}, so [remove|delete] it.
            I [don't need|have no use for] {folder}[| anymore]. [Remove|Delete] it.
            expert: rmdir {folder}
        """,
        why="[Empty folders annoy me|I have too many folders|I made a folder by accident a while back].",
        gaps={"folder": "[remove|delete] one of my folders"},
        says="[I've removed|Removed|I deleted] [the empty folder |]{removed}.",
        notes={"news": "The {folder.name} folder is gone. [It was empty anyway.|There was nothing in it.]"},
    ),
    Request(
        t.zip_folder, topics=["safekeeping"], weight=1.8, only={"folder": h.filled},
        asks="""
            [zip|zip up|compress] {folder}
            [pack|bundle|compress] {folder} into a [zip file|single zip|zip archive]
            [make|create] a zip [file |]of {folder}
            I [need|want|would like] {folder} [as a zip file|zipped up].
        """,
        why="[One attachment is easier than several|I want a snapshot of how things stand|I'm putting a few things on a USB stick|The upload site only takes a single file].",
        again="[Zip {folder} too|Same for {folder}|Do the same with {folder}].",
        gaps={"folder": "[zip up|compress] one of my folders"},
        says="[I've zipped the folder as|The zip file is at|The zipped folder is saved as] {saved_as}.",
        notes={
            "news": "{name} is ready. [Where should I send it?|I'll bring it on a stick.|Want it by email?]",
            "trouble": "[Cannot email|Mail filter blocks] {name} | [The mail server rejects|My messages bounce when they include] zip attachments. [How else can I send it?|Can this one be allowed?]",
        },
    ),
)  # fmt: skip
