"""A Hugging Face Hub on loopback, with the routes and answers that the source of huggingface_hub 2.9 expects.

Commits follow `_commit_api.py`, large files `lfs.py`, downloads `file_download.py`, and errors `utils/_http.py`.
It speaks Git LFS, and not Xet.
"""

import base64
import json
import re
from dataclasses import dataclass, field
from fnmatch import fnmatch
from hashlib import sha1, sha256
from http.server import BaseHTTPRequestHandler
from urllib.parse import unquote, urlsplit

import yaml

from tests.server import Server

WRITE, READ = "hf_writes", "hf_reads"
REPO = r"(\w[\w.-]*/\w[\w.-]*?)"


@dataclass
class Repo:
    private: bool
    commits: dict = field(default_factory=dict)
    refs: dict = field(default_factory=dict)

    @property
    def files(self):
        return self.commits[self.refs["main"]]

    def commit(self, files):
        self.refs["main"] = sha1(f"{len(self.commits)}{sorted(files)}".encode()).hexdigest()
        self.commits[self.refs["main"]] = files
        return self.refs["main"]


class Refused(Exception):
    pass


class Hub(Server):
    """`before(method, path)` sees each request first, and may raise `Refused(status, error code, message)`."""

    def __init__(self):
        super().__init__()
        self.RequestHandlerClass, self.url = _Handler, self.url.removesuffix("/v1")
        self.repos, self.blobs, self.parts, self.before = {}, {}, {}, lambda *_: None
        self.part = 2**14  # a larger file is uploaded in parts

    def create(self, name, private=True, files=()):
        self.repos[name] = Repo(private)
        self.repos[name].commit({".gitattributes": b"*.parquet filter=lfs\n", **dict(files)})
        return self.repos[name]

    def variables(self, home, token=WRITE):
        """The environment of a process that uses this Hub and no other."""
        off = {"HF_HUB_DISABLE_XET": "1", "HF_HUB_DISABLE_TELEMETRY": "1", "HF_UPDATE_DOWNLOAD_COUNTS": "0"}
        return {"HF_ENDPOINT": self.url, "HF_HOME": str(home), "HF_TOKEN": token, **off}


def _is_large(path):
    return path.endswith(".parquet")


def _oid(path, content):
    return (
        sha256(content).hexdigest() if _is_large(path) else sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()
    )


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def serve(self):
        self.hub, path = self.server, urlsplit(self.path).path
        self.body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        self.token = (self.headers["Authorization"] or "").removeprefix("Bearer ")
        self.hub.requests.append(f"{self.command} {path}")
        try:
            self.hub.before(self.command, path)
            if self.token not in ("", WRITE, READ):
                raise Refused(401, "", "Invalid credentials in Authorization header")
            routes = ((re.fullmatch(pattern, path), route) for pattern, route in self.ROUTES.items())
            found, route = next((pair for pair in routes if pair[0]), (None, None))
            if not found:
                raise Refused(404, "", "No such route")
            self.answer(*route(self, *(group and unquote(group) for group in found.groups())))
        except Refused as refusal:
            status, code, message = refusal.args
            self.answer({"error": message}, status, {"X-Error-Code": code, "X-Error-Message": message})

    do_GET = do_HEAD = do_POST = do_PUT = serve

    def answer(self, content, status=200, headers=()):
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {
            "Content-Length": len(content),
            "Content-Type": "application/json",
            **dict(headers),
        }.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else content)

    def log_message(self, *_):
        pass

    def repo(self, name, write=False):
        if name not in self.hub.repos or (self.hub.repos[name].private and not self.token):
            raise Refused(404 if self.token else 401, "RepoNotFound", "Repository not found")
        if write:
            self.may_write()
        return self.hub.repos[name]

    def may_write(self):
        if self.token != WRITE:
            raise Refused(403 if self.token else 401, "", "You don't have the rights to do this")

    def at(self, name, revision):
        repo = self.repo(name)
        if (commit := repo.refs.get(revision or "main", revision)) not in repo.commits:
            raise Refused(404, "RevisionNotFound", "Invalid rev id")
        return commit, repo.commits[commit]

    def create(self):
        self.may_write()
        asked = json.loads(self.body)
        name, status = f"{asked['organization']}/{asked['name']}", 409
        if name not in self.hub.repos:
            status = self.hub.create(name, asked.get("visibility") == "private" or bool(asked.get("private"))) and 200
        return {"url": f"{self.hub.url}/datasets/{name}"}, status

    def validate(self):
        header = yaml.safe_load(json.loads(self.body)["content"].split("---\n")[1])
        known = header["license"] in ("apache-2.0", "mit", "cc-by-4.0")
        return ({}, 200) if known else ({"errors": [{"message": '"license" must be one of [...]'}]}, 400)

    def info(self, name, revision):
        commit, files = self.at(name, revision)
        siblings = [{"rfilename": path} for path in files]
        return ({"id": name, "sha": commit, "private": self.repo(name).private, "siblings": siblings},)

    def entries(self, name, revision):
        files = self.at(name, revision)[1]
        for folder in {path.rpartition("/")[0] for path in files} - {""}:
            yield {"type": "directory", "path": folder, "oid": "0" * 40}
        for path, content in files.items():
            lfs = {"oid": _oid(path, content), "size": len(content), "pointerSize": 130} if _is_large(path) else None
            yield {"type": "file", "path": path, "size": len(content), "oid": _oid("", content), "lfs": lfs}

    def tree(self, name, revision, folder):
        deep = "recursive=true" in self.path.lower()
        entries = [e for e in self.entries(name, revision) if deep or e["path"].rpartition("/")[0] == (folder or "")]
        return (entries,)

    def paths_info(self, name, revision):
        return ([e for e in self.entries(name, revision) if f"paths={e['path']}&" in f"{unquote(self.body)}&"],)

    def resolve(self, name, revision, path):
        commit, files = self.at(name, revision)
        if path not in files:
            raise Refused(404, "EntryNotFound", "Entry not found")
        oid, headers = _oid(path, files[path]), {"X-Repo-Commit": commit}
        if not _is_large(path):
            return files[path], 200, headers | {"ETag": f'"{oid}"'}
        self.hub.blobs[oid] = files[path]
        linked = {
            "X-Linked-Etag": f'"{oid}"',
            "X-Linked-Size": len(files[path]),
            "Location": f"{self.hub.url}/cdn/{oid}",
        }
        return b"", 302, headers | linked

    def cdn(self, oid):
        return self.hub.blobs[oid], 200, {"ETag": f'"{oid}"', **self.hub_headers(oid)}

    def hub_headers(self, oid):
        """The client follows a redirect that stays on the Hub's host, and reads these from the last answer."""
        commits = ((c, files) for repo in self.hub.repos.values() for c, files in repo.commits.items())
        return {"X-Repo-Commit": next(c for c, files in commits if self.hub.blobs[oid] in files.values())}

    def preupload(self, name):
        files, asked = self.repo(name, write=True).files, json.loads(self.body)
        ignored = asked.get("gitIgnore", files.get(".gitignore", b"").decode()).split()
        modes = [
            {
                "path": path,
                "uploadMode": "lfs" if _is_large(path) else "regular",
                "shouldIgnore": any(fnmatch(path, pattern) for pattern in ignored),
                "oid": _oid(path, files[path]) if path in files else None,
            }
            for path in (file["path"] for file in asked["files"])
        ]
        return ({"files": modes},)

    def batch(self, name):
        self.repo(name, write=True)
        objects = json.loads(self.body)["objects"]
        for wanted in (wanted for wanted in objects if wanted["oid"] not in self.hub.blobs):
            href, parts = f"{self.hub.url}/lfs/{wanted['oid']}", -(-wanted["size"] // self.hub.part)
            header = {"chunk_size": str(self.hub.part), **{f"{n + 1:05}": f"{href}/{n + 1}" for n in range(parts)}}
            upload = {"href": href, "header": header if parts > 1 else {}}
            wanted["actions"] = {"upload": upload, "verify": {"href": f"{self.hub.url}/verify"}}
        return ({"transfer": "basic", "objects": objects},)

    def upload(self, oid, part):
        if part:
            self.hub.parts[etag := f"{oid}/{part}"] = self.body
            return b"", 200, {"ETag": etag}
        if self.command == "POST":
            self.body = b"".join(self.hub.parts[part["etag"]] for part in json.loads(self.body)["parts"])
        if sha256(self.body).hexdigest() != oid:
            raise Refused(400, "", "The content does not match its hash")
        self.hub.blobs[oid] = self.body
        return (b"",)

    def verify(self):
        asked = json.loads(self.body)
        return {}, 200 if len(self.hub.blobs.get(asked["oid"], b"")) == asked["size"] else 404

    def commit(self, name):
        repo = self.repo(name, write=True)
        files = dict(repo.files)
        for line in map(json.loads, self.body.splitlines()):
            key, value = line["key"], line["value"]
            if key == "header" and value.get("parentCommit", repo.refs["main"]) != repo.refs["main"]:
                raise Refused(412, "", "A commit has happened since")
            if key in ("file", "lfsFile"):
                files[value["path"]] = (
                    base64.b64decode(value["content"]) if key == "file" else self.hub.blobs[value["oid"]]
                )
            elif key != "header" and (key != "deletedFile" or files.pop(value["path"], None) is None):
                raise Refused(404, "EntryNotFound", "A file with this name doesn't exist")
        oid = repo.commit(files)
        return ({"commitOid": oid, "commitUrl": f"{self.hub.url}/datasets/{name}/commit/{oid}"},)

    def tag(self, name, revision):
        self.repo(name, write=True).refs[json.loads(self.body)["tag"]] = self.at(name, revision)[0]
        return ({},)

    ROUTES = {  # noqa: RUF012
        "/api/repos/create": create,
        "/api/validate-yaml": validate,
        f"/api/datasets/{REPO}(?:/revision/(.+))?": info,
        f"/api/datasets/{REPO}/tree/([^/]+)(?:/(.+))?": tree,
        f"/api/datasets/{REPO}/paths-info/(.+)": paths_info,
        f"/api/datasets/{REPO}/preupload/main": preupload,
        f"/api/datasets/{REPO}/commit/main": commit,
        f"/api/datasets/{REPO}/tag/(.+)": tag,
        f"/datasets/{REPO}.git/info/lfs/objects/batch": batch,
        f"/datasets/{REPO}/resolve/([^/]+)/(.+)": resolve,
        r"/lfs/(\w+)(?:/(\d+))?": upload,
        r"/cdn/(\w+)": cdn,
        "/verify": verify,
    }
