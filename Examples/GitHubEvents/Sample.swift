/// Made-up events in the shape of GitHub's, so that the example runs without a network.
let sample: String = """
  [
    {"type": "CreateEvent", "created_at": "2025-03-01T09:00:00Z",
     "actor": {"login": "example-dev"}, "repo": {"name": "example/tides"},
     "payload": {"ref_type": "branch", "ref": "moon-phase"}},
    {"type": "PushEvent", "created_at": "2025-03-01T09:20:00Z",
     "actor": {"login": "example-dev"}, "repo": {"name": "example/tides"},
     "payload": {"ref": "refs/heads/moon-phase", "size": 3}},
    {"type": "PullRequestEvent", "created_at": "2025-03-01T09:25:00Z",
     "actor": {"login": "example-dev"}, "repo": {"name": "example/tides"},
     "payload": {"action": "opened", "pull_request": {"number": 8, "title": "Show the moon"}}},
    {"type": "WatchEvent", "created_at": "2025-03-01T10:02:00Z",
     "actor": {"login": "example-user"}, "repo": {"name": "example/tides"},
     "payload": {"action": "started"}},
    {"type": "ForkEvent", "created_at": "2025-03-01T10:03:00Z",
     "actor": {"login": "example-user"}, "repo": {"name": "example/tides"},
     "payload": {"forkee": {"full_name": "example-user/tides"}}},
    {"type": "IssuesEvent", "created_at": "2025-03-01T10:40:00Z",
     "actor": {"login": "example-user"}, "repo": {"name": "example/tides"},
     "payload": {"action": "opened", "issue": {"number": 9, "title": "Low tide is an hour off"}}},
    {"type": "IssueCommentEvent", "created_at": "2025-03-01T11:15:00Z",
     "actor": {"login": "example-dev"}, "repo": {"name": "example/tides"},
     "payload": {"action": "created", "issue": {"number": 9, "title": "Low tide is an hour off"}}},
    {"type": "ReleaseEvent", "created_at": "2025-03-01T12:00:00Z",
     "actor": {"login": "example-dev"}, "repo": {"name": "example/tides"},
     "payload": {"action": "published", "release": {"tag_name": "1.1.0"}}}
  ]
  """
