# MonoGame. Put assetlint.yaml anywhere above the code and the .mgcb file.
files:
  - match: &lists ["*.mgcb", "!bin/", "!obj/", "!packages/"]
    format: text
    if-contains: '(?ims)\A(?!.*^[ \t]*(?:\$if\b|(?:/|--)workingDir:))'
    entry: true
    references:
      # A semicolon parts the source from the name that it is built under. The content builder
      # takes a backslash for a slash on every platform.
      - regex: &source '(?m)^[ \t]*(?:/|--)(?:build|copy):([^;\r\n\\]*[^;\s\\])[ \t]*(?:;|\r?$)'
        skip: &elsewhere '\$\(|^[A-Za-z]:|^/'
        path: "{dir}/{}"
        wrong-case: warning  # it matters only to those who build on Linux
  # A line may be for another configuration, or start at another folder.
  - match: *lists
    format: text
    if-contains: '(?im)^[ \t]*(?:\$if\b|(?:/|--)workingDir:)'
    references:
      - { regex: *source, skip: *elsewhere, path: "{dir}/{}", severity: warning }
  - match: ["*.cs", "!bin/", "!obj/"]
    format: strings
    entry: true
    references:
      # The name has no extension, and the game may set another root than Content. A miss is a
      # warning, because an asset may be built under another name or come from a package.
      - after: [Content.Load, content.Load, _content.Load, ContentManager.Load, contentManager.Load,
                _contentManager.Load, Content.LoadLocalized]
        argument: 1
        skip: '\\|^\.'
        path: ["**/Content/{}.*", "**/{}.*", "**/Content/{}"]
        severity: warning
