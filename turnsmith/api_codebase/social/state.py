"""One user's corner of a social feed."""

from typing import Annotated

from pydantic import Field

from turnsmith.api_codebase import corpus
from turnsmith.api_codebase.social import kinds as k
from turnsmith.api_codebase.social.corpus import CITIES, COMMENTS, HOBBIES, POSTS
from turnsmith.kit import Record, Scene, Session, State


class Person(Record):
    username: k.Handle
    name: str
    city: str
    followers: int
    following: int
    followed: bool

    @property
    def first_name(self) -> str:
        return self.name.split()[0]


class Post(Record):
    post_id: k.PostId
    author_handle: str
    author: str
    mine: bool
    text: k.Words
    posted_on: k.When
    tags: list[str] = Field(default_factory=list)
    mentions: list[str] = Field(default_factory=list)
    likes: int = 0
    reposts: int = 0
    liked: bool = False
    reposted: bool = False

    @property
    def hobby(self) -> str | None:
        return next((hobby for hobby in HOBBIES if hobby in self.text), None)

    @property
    def someone_else(self) -> str | None:
        """The author's handle, unless it is the user, who would say "my"."""
        return None if self.mine else self.author_handle


class Comment(Record):
    comment_id: int
    post_id: k.PostId
    author: str
    text: k.Remark


class Feed(State):
    username: str
    password: str
    name: str
    signed_in: Annotated[bool, Session]
    followers: int
    people: list[Person]
    posts: list[Post]
    comments: list[Comment]


def recipe(c: Scene) -> Feed:
    """Two people share a first name, two have posted twice, and most hobbies come up in two posts."""
    rng, me = c.rng, corpus.username(c.rng, c.user.name)
    people: list[Person] = []
    twin, cities, followed = c.fake.first_name(), rng.sample(CITIES, 5), rng.sample(range(5), rng.randint(2, 3))
    while (n := len(people)) < 5:
        name = f"{twin if n in (0, 2) else c.fake.first_name()} {c.fake.last_name()}"
        handle = corpus.username(rng, name)
        if name != c.user.name and handle != me and all(p.name != name and p.username != handle for p in people):
            reach = {"followers": rng.randint(40, 4000), "following": rng.randint(25, 700)}
            people.append(Person(username=handle, name=name, city=cities[n], followed=n in followed, **reach))

    hobbies = rng.sample(list(HOBBIES), 4)
    writers = [(me, c.user.name), *((person.username, person.name) for person in people)]
    plan = [(0, 0), (0, 1), (1, 0), (1, 2), (2, 2), (2, 3), (3, 1)]
    numbers, ages = sorted(rng.sample(range(10_000, 100_000), 7)), sorted(rng.sample(range(1, 25), 7), reverse=True)
    posts = [
        Post(
            post_id=number,
            author_handle=writers[writer][0],
            author=writers[writer][1],
            mine=not writer,
            text=c.text(POSTS, hobby=hobbies[hobby]),
            posted_on=c.day(-age, -age),
            tags=[rng.choice(HOBBIES[hobbies[hobby]])],
            likes=(likes := rng.randint(8, 140)),
            reposts=rng.randint(2, likes // 3),
        )
        for number, age, (writer, hobby) in zip(numbers, ages, rng.sample(plan, 7), strict=True)
    ]
    own, other = (next(post for post in posts if post.mine is mine) for mine in (True, False))
    comments = [
        Comment(comment_id=number, post_id=post.post_id, author=person.name, text=c.text(COMMENTS, hobby=post.hobby))
        for number, post, person in zip(rng.sample(range(1000, 10_000), 3), (own, own, other), people[2:], strict=True)
    ]
    rng.shuffle(people)
    return Feed(
        today=c.today,
        username=me,
        password=corpus.password(rng),
        name=c.user.name,
        signed_in=rng.random() < 0.8,
        followers=rng.randint(60, 1500),
        people=people,
        posts=posts,
        comments=comments,
    )
