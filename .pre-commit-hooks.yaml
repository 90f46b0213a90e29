# Each runs on the files that you name with `files:`, since only you know which are rules files.
- id: cardproof-audit
  name: cardproof audit
  description: Fails if a changed rules file has a finding that stops play.
  entry: cardproof audit
  args: [--fail-on, error]
  language: python
  files: (^|/)rules[^/]*\.py$
  require_serial: true
