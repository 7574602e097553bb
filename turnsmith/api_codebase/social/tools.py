"""The feed's tools."""

import re

from turnsmith.api_codebase.social import kinds as k
from turnsmith.api_codebase.social.state import Comment, Feed, Person, Post, recipe
from turnsmith.kit import Condition, Domain, Record, Refusal, new_number

LONGEST = 280
MARKUP = re.compile(r"(?<!\w)[#@][^\W\d]")

domain = Domain("social", Feed, recipe, primary=False)
SIGNED_IN = Condition(
    "signed in to the social feed",
    lambda state: state.signed_in,
    "The user must be signed in to the social feed.",
    done="I signed you in to your social account[ first|].",
)


class Session(Record):
    signed_in: bool


class PostRow(Record):
    post_id: k.PostId
    author: str
    mine: bool
    text: k.Words
    posted_on: k.When


class Posts(Record):
    posts: list[PostRow]


class Comments(Record):
    comments: list[Comment]


class Commented(Record):
    comment_id: int
    post_id: k.PostId


class Deleted(Record):
    deleted: k.PostId


class Profile(Record):
    username: k.Handle
    name: str
    city: str


class Profiles(Record):
    users: list[Profile]


class Stats(Record):
    name: str
    followers: k.Count
    following: k.Count
    posts: k.Count
    likes_received: k.Count


@domain.tool("session", gives=[SIGNED_IN])
def social_sign_in(state: Feed, username: k.Login, password: k.Password) -> Session:
    """Sign in to the social feed."""
    if (_bare(username, "@"), password) != (state.username, state.password):
        raise Refusal("Wrong username or password.")
    state.signed_in = True
    return Session(signed_in=True)


@domain.tool("session", needs=[SIGNED_IN])
def social_sign_out(state: Feed) -> Session:
    """Sign out of the social feed."""
    state.signed_in = False
    return Session(signed_in=False)


@domain.tool("read")
def social_session(state: Feed) -> Session:
    """Tell whether the user is signed in to the social feed."""
    return Session(signed_in=state.signed_in)


@domain.tool("write", needs=[SIGNED_IN], creates=True, outward=True)
def publish_post(
    state: Feed, text: k.Words, tags: list[k.Tag] | None = None, mentions: list[k.Handle] | None = None
) -> Post:
    """Publish a post of at most 280 characters on the social feed.

    Hashtags go only in `tags` and the people to mention only in `mentions`: a text that contains a #hashtag or an
    @handle is refused. Leave both out unless the user names some. Users cannot mention themselves.
    """
    _check_length(text)
    if MARKUP.search(text):
        raise Refusal("Hashtags and mentions do not go in the text. Pass them separately.")
    hashtags = sorted({_bare(tag, "#") for tag in tags or ()})
    if not all(re.fullmatch(r"\w+", tag) for tag in hashtags):
        raise Refusal("A hashtag is one word of letters, digits or underscores.")
    post = Post(
        post_id=new_number({post.post_id for post in state.posts}, text),
        author_handle=state.username,
        author=state.name,
        mine=True,
        text=text,
        posted_on=state.today,
        tags=hashtags,
        mentions=sorted({_person(state, handle).username for handle in mentions or ()}),
    )
    state.posts.append(post)
    return post


@domain.tool("read", needs=[SIGNED_IN])
def get_post(state: Feed, post_id: k.PostId) -> Post:
    """Get a post with its hashtags, mentions and counts of likes and reposts."""
    return _post(state, post_id)


@domain.tool("read", needs=[SIGNED_IN])
def get_user_posts(state: Feed, username: k.Handle | None = None) -> Posts:
    """List someone's posts, oldest first. Without a handle, list the user's own."""
    handle = state.username if _is_me(state, username) else _person(state, username or "").username
    return _rows([post for post in state.posts if post.author_handle == handle])


@domain.tool("read", needs=[SIGNED_IN])
def search_posts(state: Feed, keyword: k.Keyword) -> Posts:
    """Find the posts, by anyone, whose text or hashtags contain a keyword."""
    if not (word := _bare(keyword, "#")):
        raise Refusal("The keyword is empty.")
    return _rows([post for post in state.posts if any(word in part.lower() for part in (post.text, *post.tags))])


@domain.tool("write", needs=[SIGNED_IN], outward=True)
def comment_on_post(state: Feed, post_id: k.PostId, text: k.Remark) -> Commented:
    """Add a comment of at most 280 characters to a post."""
    _post(state, post_id)
    _check_length(text)
    number = new_number({comment.comment_id for comment in state.comments}, post_id, text, digits=4)
    state.comments.append(Comment(comment_id=number, post_id=post_id, author=state.name, text=text))
    return Commented(comment_id=number, post_id=post_id)


@domain.tool("read", needs=[SIGNED_IN])
def list_post_comments(state: Feed, post_id: k.PostId) -> Comments:
    """List the comments on a post."""
    _post(state, post_id)
    return Comments(comments=[comment for comment in state.comments if comment.post_id == post_id])


@domain.tool("write", needs=[SIGNED_IN], outward=True)
def repost_post(state: Feed, post_id: k.PostId) -> Post:
    """Repost someone else's post to the user's followers. A post can be reposted only once."""
    post = _post(state, post_id)
    if post.mine:
        raise Refusal("Users cannot repost their own posts.")
    if post.reposted:
        raise Refusal(f"Post {post_id} has been reposted already.")
    post.reposted, post.reposts = True, post.reposts + 1
    return post


@domain.tool("write", needs=[SIGNED_IN], outward=True)
def like_post(state: Feed, post_id: k.PostId) -> Post:
    """Like someone else's post. A post can be liked only once."""
    post = _post(state, post_id)
    if post.mine:
        raise Refusal("Users cannot like their own posts.")
    if post.liked:
        raise Refusal(f"Post {post_id} has been liked already.")
    post.liked, post.likes = True, post.likes + 1
    return post


@domain.tool("write", needs=[SIGNED_IN], outward=True, substitutes=["publish_post"])
def mention_on_post(state: Feed, post_id: k.PostId, username: k.Handle) -> Post:
    """Add another person to the mentions of one of the user's own posts, if not there yet. The text stays as it is."""
    post, person = _own_post(state, post_id), _person(state, username)
    if person.username in post.mentions:
        raise Refusal(f"{person.name} is mentioned on that post already.")
    post.mentions = sorted([*post.mentions, person.username])
    return post


@domain.tool("write", needs=[SIGNED_IN])
def delete_post(state: Feed, post_id: k.PostId) -> Deleted:
    """Delete one of the user's own posts, along with its comments."""
    state.posts.remove(_own_post(state, post_id))
    state.comments = [comment for comment in state.comments if comment.post_id != post_id]
    return Deleted(deleted=post_id)


@domain.tool("write", needs=[SIGNED_IN], outward=True)
def follow_user(state: Feed, username: k.Handle) -> Profile:
    """Follow someone whom the user does not follow yet."""
    person = _person(state, username)
    if person.followed:
        raise Refusal(f"The user follows {person.name} already.")
    person.followed, person.followers = True, person.followers + 1
    return _profile(person)


@domain.tool("write", needs=[SIGNED_IN])
def unfollow_user(state: Feed, username: k.Handle) -> Profile:
    """Stop following someone whom the user follows."""
    person = _person(state, username)
    if not person.followed:
        raise Refusal(f"The user does not follow {person.name}.")
    person.followed, person.followers = False, person.followers - 1
    return _profile(person)


@domain.tool("read", needs=[SIGNED_IN])
def list_following(state: Feed) -> Profiles:
    """List the people whom the user follows on the social feed."""
    return Profiles(users=[_profile(person) for person in state.people if person.followed])


@domain.tool("read", needs=[SIGNED_IN])
def find_social_user(state: Feed, name: k.Name) -> Profiles:
    """Find other people on the social feed whose name or handle contains some text, with their handles and cities."""
    text = _bare(name, "@")
    found = [_profile(person) for person in state.people if text in person.name.lower() or text in person.username]
    if not found:
        raise Refusal(f"Nobody on the feed matches {name!r}.")
    return Profiles(users=found)


@domain.tool("read", needs=[SIGNED_IN])
def get_user_stats(state: Feed, username: k.Handle | None = None) -> Stats:
    """Count someone's followers, follows, posts and likes received. Without a handle, count the user's own."""
    if _is_me(state, username):
        handle, name = state.username, state.name
        followers, following = state.followers, sum(person.followed for person in state.people)
    else:
        person = _person(state, username or "")
        handle, name, followers, following = person.username, person.name, person.followers, person.following
    likes = [post.likes for post in state.posts if post.author_handle == handle]
    return Stats(name=name, followers=followers, following=following, posts=len(likes), likes_received=sum(likes))


def _bare(word: str, sign: str) -> str:
    return word.strip().removeprefix(sign).lower()


def _is_me(state: Feed, username: str | None) -> bool:
    return not username or _bare(username, "@") == state.username


def _check_length(text: str) -> None:
    if not text.strip():
        raise Refusal("The text is empty.")
    if len(text) > LONGEST:
        raise Refusal(f"The text has {len(text)} characters, and the limit is {LONGEST}.")


def _person(state: Feed, username: str) -> Person:
    for person in state.people:
        if person.username == _bare(username, "@"):
            return person
    raise Refusal(f"No other user has the handle {username!r}.")


def _post(state: Feed, post_id: int) -> Post:
    for post in state.posts:
        if post.post_id == post_id:
            return post
    raise Refusal(f"There is no post {post_id}.")


def _own_post(state: Feed, post_id: int) -> Post:
    if not (post := _post(state, post_id)).mine:
        raise Refusal("Only its author can change or delete a post.")
    return post


def _profile(person: Person) -> Profile:
    return Profile(username=person.username, name=person.name, city=person.city)


def _rows(posts: list[Post]) -> Posts:
    return Posts(posts=[PostRow(**{name: getattr(post, name) for name in PostRow.model_fields}) for post in posts])
