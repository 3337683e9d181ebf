"""What training produces: n-gram counts in a trie, and how each word is capitalised."""
