"""Cards, deals, the rules language and its interpreter."""
