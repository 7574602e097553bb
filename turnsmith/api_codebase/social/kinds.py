"""What the values on a feed mean, and how people speak of them."""

from datetime import date
from typing import Annotated

from turnsmith.kit import Day, Entity, Find, Kind, Text, grouped

MINE, THEIRS = {"mine": True}, {"mine": False}
ABOUT, BY = {"keyword": "hobby"}, {"username": "someone_else"}

USER = Entity(
    "user",
    "A handle on the social feed, with or without the @.",
    key="username",
    records=lambda state: state.people,
    known=0.2,
    say="@{}",
    aliases=["name"],
    recalled="[that person|that person|the same person|that user]",
    earlier="",
    found=[
        Find("find_social_user", "{name}"),
        Find("find_social_user", "{name}"),
        Find("find_social_user", "{first_name}", args={"name": "first_name"}),
        Find("find_social_user", "{first_name} [from|in] {city}", args={"name": "first_name"}),
    ],
    question="Who do you [mean|have in mind]?",
    called=["who", "which", "user", "handle", "person", "name", "account"],
)
POST = Entity(
    "post",
    "The number of a post.",
    key="post_id",
    records=lambda state: state.posts,
    known=0.06,
    say="post [#|number |]{}",
    found=[
        Find("search_posts", "{author}'s [post about {hobby}|{hobby} post]", args=ABOUT, where=THEIRS),
        Find("search_posts", "the {hobby} post [by|from] {author}", args=ABOUT, where=THEIRS),
        Find("search_posts", "my [post about {hobby}|{hobby} post]", args=ABOUT, where=MINE),
        Find("search_posts", "the one [by|from] {author}", where=THEIRS, listed=True),
        Find(
            "get_user_posts",
            "the [latest|newest|most recent] post [by|from] {someone_else}",
            args=BY,
            highest="posted_on",
        ),
        Find("get_user_posts", "my [latest|newest|most recent] post", where=MINE, highest="posted_on"),
        Find("get_user_posts", "my [oldest|earliest] post", where=MINE, lowest="posted_on"),
        Find("get_user_posts", "the post I [wrote|published|put up] {posted_on}", where=MINE),
        Find("get_user_posts", "the [newest|most recent] [one|of those posts]", highest="posted_on", listed=True),
        Find("get_user_posts", "the [oldest|earliest] [one|of those posts]", lowest="posted_on", listed=True),
    ],
    question="Which post do you mean?",
    called=["post", "which"],
)
TEXT = Text(
    "post text",
    "The user's exact words, without any hashtags or mentions.",
    question="What should the post say?",
    called=["say", "text", "word", "content", "write", "what would you like", "what do you want"],
)
REMARK = Text("comment text", "The user's exact words.", question="What should the comment say?", called=TEXT.called)

Handle = Annotated[str, USER]
PostId = Annotated[int, POST]
Words = Annotated[str, TEXT]
Remark = Annotated[str, REMARK]
Tag = Annotated[str, Kind("hashtag", "One word each, with or without the #.", say="#{}")]
Name = Annotated[str, Kind("name", "All or part of a person's name or handle.")]
Keyword = Annotated[str, Kind("keyword", "A word or phrase; case is ignored.")]
When = Annotated[date, Day("date")]
Count = Annotated[int, Kind("count", show=grouped)]
Login = Annotated[str, Kind("username", "The user's own handle.", draw=lambda c: c.state.username)]
Password = Annotated[str, Kind("password", draw=lambda c: c.state.password, say='"{}"')]
