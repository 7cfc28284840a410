"""Where revisions come from: git, a folder of dated copies, a wiki. Nothing later knows which."""
