"""What people ask of a social feed, and what the assistant says back."""

import re
from typing import Any

from turnsmith.api_codebase.social import corpus
from turnsmith.api_codebase.social import tools as t
from turnsmith.api_codebase.social.state import Feed, Person, Post
from turnsmith.api_codebase.social.tools import domain
from turnsmith.kit import Draw, Fallback, If, Kind, Request

Context = Draw[Feed]


def leads(c: Context) -> bool:
    """Whether the conversation is about the feed, and not about another domain's work."""
    return not c.done or c.done[0] in domain.tools


def just_posted(c: Context) -> bool:
    """Whether to follow up on a new post. After another domain's work, people mostly leave it at that."""
    return c.done[-1:] == ["publish_post"] and c.rng.random() < (0.7 if leads(c) else 0.25)


def getting_started(c: Context) -> bool:
    return set(c.done) <= {"social_sign_in", "social_session"}


def new(c: Context, post: Post) -> bool:
    return post.posted_on == c.today


def commenters(c: Context, post: Post) -> list[str]:
    return [comment.author for comment in c.state.comments if comment.post_id == post.post_id]


def untouched(c: Context, post: Post) -> bool:
    """Whether the user has done nothing to it in this conversation."""
    return not (new(c, post) or post.liked or post.reposted or post.mentions or c.state.name in commenters(c, post))


def still_welcome(c: Context, post: Post) -> bool:
    """Whether it is by someone else, whom the user cannot have just unfollowed."""
    followed = any(person.followed for person in c.state.people if person.username == post.author_handle)
    return not post.mine and (followed or "unfollow_user" not in c.done)


def no_favorite(c: Context, person: Person) -> bool:
    """Whether the user has shown them no favor in this conversation."""
    posts = c.state.posts
    mentioned = any(person.username in post.mentions for post in posts)
    return not mentioned and all(untouched(c, post) for post in posts if post.author_handle == person.username)


def posts_often(c: Context, person: Person) -> bool:
    return sum(post.author_handle == person.username for post in c.state.posts) > 1


def hobby_post(c: Context) -> str:
    taken = {post.hobby for post in c.state.posts}
    return c.text(corpus.POSTS, hobby=c.rng.choice([hobby for hobby in corpus.HOBBIES if hobby not in taken]))


def hobby_tags(c: Context) -> list[str]:
    hobby = next(hobby for hobby in corpus.HOBBIES if hobby in c.args["text"])
    return c.rng.sample([hobby, *corpus.HOBBIES[hobby]], c.rng.randint(1, 3))


def note_tags(c: Context) -> list[str]:
    fitting = (tags for cue, tags in corpus.TAGS_BY_CUE.items() if re.search(cue, " ".join(c.done)))
    return c.rng.sample(next(fitting, corpus.EVERYDAY_TAGS), c.rng.randint(1, 2))


def friends(c: Context) -> list[str] | None:
    handles = [person.username for person in c.state.people if person.followed]
    return c.rng.sample(handles, c.rng.randint(1, min(2, len(handles)))) if handles else None


def published(result: dict[str, Any]) -> str:
    tags, people = " ".join(f"#{tag}" for tag in result["tags"]), " and ".join(f"@{h}" for h in result["mentions"])
    tail = (f", tagged {tags}" if tags else "") + (f", mentioning {people}" if people else "")
    return f"[That's live as|I've published it as|It's up on your feed as] post {{post_id}}{tail}."


ACCOUNT = "[my social account|the social feed|my social media]"
FEED = "[my feed|my social feed|my timeline|social media]"
PUBLISH = f"""
    [post|publish|share|put up] {{text}} on {FEED}
    [write|publish|put out|make] a [public|social|new social media] post [saying|that says|that reads] {{text}}
    [tell my followers|let my followers know|post this for my followers]: {{text}}
    [post|share|publish] {{text}} on {FEED}, [tagged|hashtagged|and tag it] {{tags}}
    [put up|publish|write] a post [tagged|hashtagged] {{tags}} [that says|that reads|with the text] {{text}}
    [post|share] {{text}} on {FEED}, [mentioning|with a mention of|and mention] {{mentions}}
    [publish|put out] a post that mentions {{mentions}}, is tagged {{tags}} and [says|reads] {{text}}
    [I want|I'd like] this on {FEED}, [tagged|filed under] {{tags}}: {{text}}.
    [Here's something|I've got a line|I have an update] for {FEED}: {{text}}. [Post it|Put it up|Publish it] [as it is|word for word|and mention {{mentions}}].
    terse: [New post|Social post]: {{text}}.
    formal: publish the following on my social account[|, tagged {{tags}}]: {{text}}
    chatty: [pop|stick|throw] {{text}} up on my feed
"""
PUBLISH_GAPS = {
    "text": f"""
        [publish|put up] a [new |]post on {FEED} [for me|tagged {{tags}}]
        I've [thought of|come up with] [something|a line] to post on {FEED}[|, tagged {{tags}}]. [Put it up|Publish it] for me.
    """
}
COMMENT = """
    [comment|reply with] {text} [on|under] [{post_id}|it]
    [leave|add|write|drop] a comment [on|under] [{post_id}|it] [saying|that says|that reads] {text}
    [put|leave] this in the comments [on|of] {post_id}: {text}
    [I'd like|I want] to [comment on|reply to] {post_id} with {text}.
    terse: Comment on {post_id}: {text}.
"""
COMMENT_GAPS = {
    "text": "[leave|add|post] a comment [on|under] {post_id} for me\nI [have|thought of] something to say under {post_id}. Add it as a comment."
}
COMMENTED = "[Your comment is on|I've added your comment to|That's now a comment on] post {post_id}."
MENTION = """
    [mention|add a mention of] {username} [on|in] [{post_id}|it]
    add {username} to the mentions [on|of] {post_id}
    give {username} a mention [on|in] [{post_id}|it]
    [I want|I'd like] {username} to [see|notice] {post_id}, so [add a mention|mention them on it].
"""
MENTION_GAPS = {"username": "mention [a friend of mine|someone I know|one of my friends] [on|in] {post_id}"}
MENTIONED = "{username.name} is [now mentioned|mentioned] on post {post_id}."
DELETE = """
    [delete|take down|remove|get rid of] {post_id}
    [take|pull] {post_id} off my [feed|timeline|profile]
    I [don't want|no longer want] {post_id} [out there|on my profile|to stay up]. [Delete it|Take it down].
"""
DELETED = "[I've deleted|I took down|I've removed] post {deleted}."
EVERYWHERE = ["browsing", "own posts", "people"]

domain.topic(
    "browsing",
    """
    I haven't [opened|looked at|checked] my social feed [in days|all week|since the weekend|for ages].
    I've got [ten minutes|a coffee break|a long bus ride|a quiet evening] to [catch up on|spend on|scroll through] social media.
    [My friends|People I know|Half my contacts] keep posting about their [hobbies|weekends|new obsessions], and I [never respond|keep missing it|feel out of the loop].
    I'm trying to be [less of a lurker|more supportive|a bit more sociable] [online|on social media|on the feed].
    [The social app|My feed] [keeps crashing|won't load|is painfully slow] on my [phone|tablet], so I'm doing this through you.
""",
)
domain.topic(
    "own posts",
    """
    I'm [sprucing up|going over|paying some attention to] my social [profile|account] [today|this evening|for once].
    I [promised myself|made a resolution|told my sister] I'd [look after|keep up with|stop neglecting] my social feed.
    I've [started|been|got into] posting about my [hobbies|weekends|spare time] [online|on social media].
    [A recruiter|My new team|An old classmate] [might be|is probably|could be] looking at my social profile [soon|this week].
    It's my [weekly|Sunday|monthly] [social media half hour|round of feed housekeeping|profile check].
""",
)
domain.topic(
    "people",
    """
    I'm [rethinking|sorting out|reviewing] who I [follow|keep up with] [on social media|online].
    My social feed has [gone stale|become dull|been very samey] [lately|this month|for a while].
    I met [some great people|a few new faces|lots of people] at [a meetup|a wedding|a street fair|an evening class] [last week|on Saturday|yesterday].
    I'm [fairly new to|still finding my way around|just getting back into] the social feed.
    I've lost touch with [a few|some|too many] [old friends|former classmates|people from my last job] who are on social media.
""",
)

domain.add(
    Request(
        t.social_sign_in, topics=EVERYWHERE, weight=4, when=lambda c: leads(c) and not c.state.signed_in,
        asks=f"""
            [sign|log] me [in to|into] {ACCOUNT} as {{username}} with [the |]password {{password}}
            get me into {ACCOUNT} using the handle {{username}} and the password {{password}}
            On the social feed I'm {{username}}, and my password is {{password}}. [Sign me in|Log me on].
            terse: Social login: {{username}} / {{password}}. Sign in.
        """,
        offer="""
            My social [login|handle|username] is {username}, password {password}[|, if you need it].
            [If the feed wants a login|In case I'm signed out of social media|Should the social app ask], [I'm|use|sign in as] {username} with [the |]password {password}.
        """,
        says="You're [signed|logged] in to your social account.",
    ),
    Request(
        t.social_sign_out, topics=EVERYWHERE, last=True, when=lambda c: leads(c) and c.state.signed_in and len(c.done) > 1,
        asks=f"[sign|log] me out of {ACCOUNT}\n[end|close] my social [media |feed |]session\nI'm [done with|finished with] the feed[| for today], so [sign|log] me out.\nterse: Social: sign out.",
        why="[That's enough scrolling|This isn't my computer|I need to get some work done|Dinner's nearly ready].",
        says="You're [signed|logged] out of your social account.",
    ),
    Request(
        t.social_session, topics=EVERYWHERE, weight=0.4, when=lambda c: not c.done, shows="signed_in",
        asks=f"whether I'm [still |currently |][signed|logged] in to {ACCOUNT}\nAm I [signed|logged] in to {ACCOUNT} [right now|at the moment|on here]?\nIs my social [media|feed] session [still active|still open|live]?\nthe sign-in status of my social account",
        says=lambda result: "Yes, you're signed in to your social account." if result["signed_in"] else "No, you're signed out of your social account.",
    ),
    Request(
        t.publish_post, uses="post", weight=4, asks=PUBLISH, gaps=PUBLISH_GAPS, says=published,
        draw={"text": lambda c: c.note, "tags": note_tags, "mentions": friends},
    ),
    Request(
        t.publish_post, topics=["own posts"], weight=4, when=leads, asks=PUBLISH, gaps=PUBLISH_GAPS, says=published,
        draw={"text": hobby_post, "tags": hobby_tags, "mentions": friends},
        why="[I've been quiet on there for too long|I finally have some news|My followers are due an update|I feel like sharing today].",
    ),
    Request(
        t.get_post, topics=["browsing"], shows="text", only={"post_id": untouched},
        when=lambda c: leads(c) and not {"get_user_posts", "search_posts", "list_post_comments"} & set(c.done),
        asks="[read me|read out|show me|pull up] {post_id}\nwhat {post_id} [says|actually says]\nthe [full text|exact wording] of {post_id}\nHow [exactly |]is {post_id} worded?",
        says='[It reads|It says|Here it is]: "{text}"',
    ),
    Request(
        t.get_post, topics=["browsing", "own posts"], weight=1.3, answer="likes", when=leads, only={"post_id": untouched},
        asks="""
            how many likes [{post_id}|it] [has|got|has picked up|has had so far]
            How many [people have liked|likes are there on] [{post_id}|it][| so far]?
            the [like count|number of likes] [on|for] {post_id}
            terse: Likes on {post_id}?
        """,
        again="[And|What about|How about] {post_id}?",
        says="Post {post_id} [has|is up to] {likes:like}.",
    ),
    Request(
        t.get_post, topics=["own posts"], weight=0.6, answer="reposts", when=leads, only={"post_id": untouched},
        asks="how many times [{post_id}|it] has been reposted\nHow many reposts [has {post_id} had|did {post_id} get|did it get]?\nthe [repost count|number of reposts] [on|for] {post_id}\ncount the reposts of {post_id}",
        says="Post {post_id} [has had|has] {reposts:repost}.",
    ),
    Request(
        t.get_user_posts, topics=["browsing", "people"], weight=2, shows="posts.text", when=leads,
        only={"username": lambda c, person: posts_often(c, person) and no_favorite(c, person)},
        asks="""
            [show me|pull up|list|read me] [the posts|everything posted] by {username}
            what {username} has [been posting|posted|been sharing] [lately|recently|on the feed]
            What has {username} been [posting|sharing|putting on the feed][| lately| these days]?
            the [recent |]posts [from|by] {username}
            chatty: I [wonder|keep wondering] what {username} is up to. Show me their posts!
        """,
        again="[And|What about|How about] {username}?",
        each='- {posted_on}: "{text}"', says="[Here's what I found from|These are the posts by] {username.name}: {posts}",
    ),
    Request(
        t.get_user_posts, topics=["own posts"], weight=2, shows="posts.text", when=lambda c: leads(c) and len(c.done) < 2 and "publish_post" not in c.done,
        asks="[show me|list|pull up|read back] [my posts|my own posts|everything I've posted]\nwhat I've [posted|put on my feed] [so far|lately]\nWhat [posts are|have I got] up on my [profile|timeline]?\na [list|rundown] of my social posts",
        each='- {posted_on}: "{text}"', says="[Here's what you've posted|Your profile shows]: {posts}",
    ),
    Request(
        t.search_posts, topics=["browsing", "people"], weight=2.5, shows="posts.text", when=lambda c: leads(c) and len(c.done) < 3,
        draw={"keyword": lambda c: c.rng.choice([post.hobby for post in c.state.posts if not post.mine])},
        keep=lambda c: sum(untouched(c, post) for post in c.state.posts if post.hobby == c.args["keyword"]) > 1,
        kinds={"keyword": Kind("search word", say='[{}|{}|"{}"]')},
        asks="""
            [search|comb|scan] the [feed|social feed] for [posts about |]{keyword}
            [find|dig up|look for] [any |]posts [about|that mention|on] {keyword}
            what people [have posted|are posting] about {keyword}
            [Has anyone posted|Is there anything on the feed] about {keyword}? [Show me|Let me see].
            all the posts [about|mentioning] {keyword}
        """,
        again="[And|What about|How about] {keyword}?",
        each='- {author}, {posted_on}: "{text}"', says="[Here's what came up|I found this] for {keyword}: {posts}",
    ),
    Request(
        t.list_post_comments, topics=["browsing", "own posts"], weight=1.5, shows="comments.text", when=leads,
        only={"post_id": lambda c, post: commenters(c, post) and c.state.name not in commenters(c, post)},
        asks="""
            [read me|show me|pull up|list] the [comments|replies] [on|under] [{post_id}|it]
            what people [said|wrote|have commented] under {post_id}
            What [comments|replies] [has {post_id} had|did {post_id} get|has it had]?
            the comment [thread|section] [on|under] {post_id}
        """,
        each='- {author}: "{text}"', says="[Here's what's under that post|The comments so far]: {comments}",
    ),
    Request(
        t.comment_on_post, topics=["browsing"], weight=2, when=leads, only={"post_id": still_welcome},
        draw={"text": lambda c: c.text(corpus.COMMENTS, hobby=c.records["post_id"].hobby)},
        asks=COMMENT, gaps=COMMENT_GAPS, says=COMMENTED,
    ),
    Request(
        t.comment_on_post, weight=3, when=lambda c: c.done[-1:] == ["list_post_comments"],
        only={"post_id": lambda c, post: post.mine and commenters(c, post)},
        draw={"text": lambda c: c.text(corpus.THANKS, hobby=c.records["post_id"].hobby)},
        asks=COMMENT, gaps=COMMENT_GAPS, says=COMMENTED,
    ),
    Request(
        t.comment_on_post, when=just_posted, only={"post_id": new}, draw={"text": lambda c: c.text(corpus.AFTERTHOUGHTS)},
        asks=COMMENT, gaps=COMMENT_GAPS, says=COMMENTED,
    ),
    Request(
        t.like_post, topics=["browsing", "people"], weight=2.5, when=leads, only={"post_id": still_welcome},
        asks="""
            give [{post_id}|it] a like[| from me]
            [leave|put|drop] a like on [{post_id}|it]
            [hit|tap|click] like on {post_id}
            I [enjoyed|loved|got a kick out of] {post_id}. [Like it for me|Give it a like].
            terse: Like {post_id}.
        """,
        again="[Like {post_id} too|Same for {post_id}|Do the same with {post_id}].",
        gaps={"post_id": "give a like to [a post I saw earlier|one of the posts I saw yesterday]"},
        says="[You've liked|I've liked] {author}'s post, which [now has|brings it to] {likes:like}.",
    ),
    Request(
        t.repost_post, topics=["browsing"], weight=1.8, when=leads, only={"post_id": still_welcome},
        asks="""
            [repost|reshare] [{post_id}|it][| for me| to my followers]
            give [{post_id}|it] a repost
            [pass|send] {post_id} on to my followers as a repost
            [My followers should|More people need to|Everyone ought to] see {post_id}. Repost it.
        """,
        gaps={"post_id": "repost [something I saw earlier|a post that caught my eye]"},
        ifs=[If("get_post", "likes", "above", "it has [more than|over] {} likes", says="It has {} likes, so I didn't repost it.")],
        says="[I've reposted|You've now reposted] {author}'s post[| to your followers].",
    ),
    Request(
        t.mention_on_post, weight=3, when=just_posted, only={"post_id": new},
        asks=MENTION, gaps=MENTION_GAPS, says=MENTIONED,
    ),
    Request(
        t.mention_on_post, topics=["own posts"], weight=1.2, when=leads, only={"post_id": lambda c, post: post.mine and not new(c, post)},
        asks=MENTION, gaps=MENTION_GAPS, again="[Mention|Add] {username} [there too|on it as well].", says=MENTIONED,
    ),
    Request(
        t.delete_post, weight=0.7, when=just_posted, only={"post_id": new}, reverses=["publish_post"], dismisses=True,
        asks=DELETE, says=DELETED,
    ),
    Request(
        t.delete_post, topics=["own posts"], when=lambda c: leads(c) and "publish_post" not in c.done, dismisses=True, only={"post_id": lambda c, post: post.mine and untouched(c, post)},
        asks=DELETE, says=DELETED, gaps={"post_id": "[delete|take down] one of my [old |earlier |]posts"},
        why="[I've been oversharing|I want a leaner profile|Some things are better kept offline|I'm getting more private these days].",
        ifs=[If("get_post", "likes", "below", "it has [fewer than|under] {} likes", says="It has {} likes, so I left it up.")],
    ),
    Request(
        t.follow_user, topics=["people"], weight=3, when=leads, only={"username": lambda c, person: not person.followed},
        asks="""
            [follow|start following] [{username}|them][| for me| on the feed]
            add {username} to the [people|accounts] I follow
            [hit|tap] follow on {username}
            I'd like to [keep up with|hear more from] {username}, so follow them[| for me].
        """,
        again="[Follow {username} too|Same for {username}|And follow {username} as well].",
        gaps={"username": "follow [someone I met last week|an old friend of mine|a former coworker] on the feed"},
        ifs=[If("get_user_stats", "followers", "above", "they have [more than|over] {} followers", says="They have {} followers, so I didn't follow them.")],
        fallback=Fallback(
            "username",
            lambda c: None if c.done else next(person.username for person in c.state.people if person.followed),
            "If I [already follow them|follow them already], [follow|go with] {username} instead.",
            says="You already follow {username.name}.",
        ),
        says="You're [now following|following] {name} (@{username}).",
    ),
    Request(
        t.unfollow_user, topics=["people"], weight=1.5, reverses=["follow_user"], dismisses=True,
        when=lambda c: leads(c) and ("follow_user" not in c.done or c.rng.random() < 0.2),
        only={"username": lambda c, person: person.followed and no_favorite(c, person)},
        asks="""
            [unfollow|stop following] [{username}|them][| for me]
            [drop|remove] {username} from the [people|accounts] I follow
            take {username} off my following list
            I've [seen enough of|lost interest in|drifted apart from] {username}. Unfollow them.
        """,
        why="[I want a quieter timeline|I'm cutting down on who I follow|I spend too long scrolling].",
        gaps={"username": "unfollow one of the [people|accounts] I follow"},
        says="[You no longer follow|I've unfollowed] {name}.",
    ),
    Request(
        t.list_following, topics=["people"], weight=2, answer="users.name", when=lambda c: leads(c) and len(c.done) < 3,
        asks="who I [follow|am following] [on the feed|on social media|at the moment]\n[list|name] [the people|everyone] I follow\nWho am I following [these days|right now|on the feed]?\nthe names on my following list",
        each="{name} (@{username})", says="You [follow|are following] {users}.",
    ),
    Request(
        t.find_social_user, topics=["people"], weight=1.2, answer="users.username", when=getting_started,
        draw={"name": lambda c: c.rng.choice(c.state.people).name},
        asks="what [handle|username] {name} [uses|goes by|has] on the feed\nthe social [handle|username] [of|for] {name}\nWhat's {name}'s [handle|username] on [social media|the feed]?\n[look up|track down] {name}'s social handle",
        each="{name} goes by @{username}", says="{users}.",
    ),
    Request(
        t.find_social_user, topics=["people"], weight=0.6, answer="users.city", when=getting_started,
        draw={"name": lambda c: c.rng.choice(c.state.people).name},
        asks="[which|what] city {name} [lists|gives] on their social profile\nthe city on {name}'s social profile\nWhere is {name} based, [going by|according to] the feed?\n[look up|check] the city on {name}'s profile",
        each="{name} is in {city}", says="{users}.",
    ),
    Request(
        t.get_user_stats, topics=["people"], weight=1.5, answer="followers", when=leads, only={"username": lambda c, person: not person.followed or "follow_user" not in c.done},
        asks="how many followers {username} has\nHow many [people|accounts] follow {username}?\nthe follower count [for|of] {username}\nterse: Follower count for {username}?",
        again="[And|What about|How about] {username}?",
        says="{name} has {followers:follower}.",
    ),
    Request(
        t.get_user_stats, topics=["own posts", "people"], weight=0.8, answer="followers", when=leads,
        asks="how many followers I [have|have now|am up to]\nHow many [people|accounts] follow me [these days|at this point]?\nmy [own |current |]follower count\ncount my followers",
        says="You have {followers:follower}.",
    ),
    Request(
        t.get_user_stats, topics=["own posts"], weight=0.6, answer="likes_received", when=leads,
        asks="how many likes my posts have [had|earned|collected] [in total|altogether]\nHow many likes have I [received|picked up] across all my posts?\nthe total number of likes on my posts\n[add up|total] the likes on everything I've posted",
        says="Your posts have {likes_received:like} [in total|altogether].",
    ),
)  # fmt: skip
