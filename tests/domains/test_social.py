from datetime import date

import pytest

from tests.domains.rig import TODAY, Rig
from turnsmith.api_codebase.social import domain
from turnsmith.api_codebase.social.state import Feed


@pytest.fixture
def rig():
    def person(username, name, city, followed):
        return {"username": username, "name": name, "city": city, "followers": 50, "following": 7, "followed": followed}

    def post(number, handle, author, text):
        written = {"text": text, "posted_on": date(2027, 3, 1), "tags": ["hobby"], "likes": 4}
        return {"post_id": number, "author_handle": handle, "author": author, "mine": handle == "ana", **written}

    state = Feed(
        today=TODAY,
        username="ana",
        password="pw",
        name="Ana Ruiz",
        signed_in=True,
        followers=90,
        people=[person("mlee", "Mia Lee", "Leeds", True), person("mia.o", "Mia Okafor", "Perth", False)],
        posts=[post(1, "ana", "Ana Ruiz", "Back to chess"), post(2, "mlee", "Mia Lee", "Chess or yoga?")],
        comments=[{"comment_id": 5, "post_id": 1, "author": "Mia Lee", "text": "Have fun"}],
    )
    return Rig(domain, state)


def ids(result):
    return [row["post_id"] for row in result["posts"]]


def test_session(rig):
    rig.ok("social_sign_out")
    assert rig.ok("social_session") == {"signed_in": False}
    rig.refused("social_session", "", verbose=True)
    rig.refused("social_sign_out", "signed in")
    rig.refused("list_following", "signed in")
    rig.refused("social_sign_in", "Wrong", username="ana", password="PW")
    assert rig.ok("social_sign_in", username="@Ana", password="pw") == {"signed_in": True}


def test_tags_and_mentions_are_stored_in_one_form(rig):
    first = rig.ok("publish_post", text="Hello", tags=["#Yoga", "chess", "yoga"], mentions=["@MLee"])
    assert (first["tags"], first["mentions"], first["posted_on"]) == (["chess", "yoga"], ["mlee"], "2027-03-09")
    rig.ok("delete_post", post_id=first["post_id"])
    second = rig.ok("publish_post", text="Hello", tags=["#chess", "yoga"])
    assert rig.ok("mention_on_post", post_id=second["post_id"], username="mlee") == first


def test_publishing_rules(rig):
    rig.refused("publish_post", "limit is 280", text="x" * 281)
    rig.refused("publish_post", "empty", text=" ")
    rig.refused("publish_post", "do not go in the text", text="Hello #chess")
    rig.refused("publish_post", "do not go in the text", text="@mlee hello")
    rig.refused("publish_post", "one word", text="Hello", tags=["two words"])
    rig.refused("publish_post", "No other user", text="Hello", mentions=["ana"])
    assert rig.ok("publish_post", text="x" * 280)["tags"] == []
    assert rig.ok("publish_post", text="We're #1, write to a@example.com")["mine"]


def test_reading_posts(rig):
    assert rig.ok("get_post", post_id=2)["text"] == "Chess or yoga?"
    rig.refused("get_post", "no post 9", post_id=9)
    assert ids(rig.ok("get_user_posts")) == ids(rig.ok("get_user_posts", username="@ana")) == [1]
    assert ids(rig.ok("get_user_posts", username="mlee")) == [2]
    rig.refused("get_user_posts", "No other user", username="zed")
    assert ids(rig.ok("search_posts", keyword="YOGA")) == [2]
    assert ids(rig.ok("search_posts", keyword="#hobby")) == [1, 2]
    rig.refused("search_posts", "empty", keyword="#")


def test_comments(rig):
    rig.ok("comment_on_post", post_id=1, text="Thanks")
    rows = rig.ok("list_post_comments", post_id=1)["comments"]
    assert [(row["author"], row["text"]) for row in rows] == [("Mia Lee", "Have fun"), ("Ana Ruiz", "Thanks")]
    rig.refused("comment_on_post", "limit", post_id=1, text="x" * 281)
    rig.refused("list_post_comments", "no post", post_id=9)


def test_likes_and_reposts_are_once_only_and_for_others(rig):
    assert rig.ok("like_post", post_id=2)["likes"] == 5
    assert rig.ok("repost_post", post_id=2)["reposts"] == 1
    rig.refused("like_post", "already", post_id=2)
    rig.refused("repost_post", "already", post_id=2)
    rig.refused("like_post", "own", post_id=1)
    rig.refused("repost_post", "own", post_id=1)


def test_only_the_author_changes_a_post(rig):
    rig.refused("mention_on_post", "author", post_id=2, username="mia.o")
    rig.refused("delete_post", "author", post_id=2)
    assert rig.ok("mention_on_post", post_id=1, username="mia.o")["mentions"] == ["mia.o"]
    rig.refused("mention_on_post", "already", post_id=1, username="@mia.o")
    assert rig.ok("delete_post", post_id=1) == {"deleted": 1}
    assert rig.env.dump("social")["comments"] == []


def test_following(rig):
    rig.refused("follow_user", "already", username="mlee")
    rig.refused("unfollow_user", "does not follow", username="mia.o")
    rig.ok("follow_user", username="@mia.o")
    rig.ok("unfollow_user", username="mlee")
    assert [user["name"] for user in rig.ok("list_following")["users"]] == ["Mia Okafor"]
    assert [rig.ok("get_user_stats", username=handle)["followers"] for handle in ("mia.o", "mlee")] == [51, 49]


def test_people(rig):
    assert [user["city"] for user in rig.ok("find_social_user", name="mia")["users"]] == ["Leeds", "Perth"]
    rig.refused("find_social_user", "Nobody", name="Zed")
    own = {"name": "Ana Ruiz", "followers": 90, "following": 1, "posts": 1, "likes_received": 4}
    assert rig.ok("get_user_stats") == own
    rig.refused("get_user_stats", "No other user", username="zed")
