# Defold projects. Put assetlint.yaml beside game.project, since every path starts there.
# A library adds a top folder of its own that is not on disk, so paths into a top folder that the
# project lacks are unverified. It may also add to a folder of the project's own, so with a library
# any other miss is a warning. Defold builds only what game.project leads to.
assets: ["*.atlas", "*.tilesource", "*.tilemap", "*.go",
         "*.collection", "*.gui", "*.particlefx", "!/build/"]
files:
  - match: ["/game.project"]
    format: text
    entry: true
    references:
      # It names compiled resources, which have a "c" after the extension.
      - regex: '(?m)^\w+ *= *(/.+\.(?:collection|render|input_binding|display_profiles|gamepads))c *$'
        path: "{}"
        skip: &builtins '^/builtins/'
        if-folder-exists: true
        unsure-if: &library
          match: [/game.project]
          contains: '(?m)^dependencies\S*[ \t]*=[ \t]*\S'
          because: one of the project's libraries may have it
      # Only the bundle for one platform needs each of these.
      - regex: '(?m)^\w+ *= *(/[^,\n]+\.(?:png|jpg|gif|ico|icns|html|css|xml|plist|appmanifest)) *$'
        path: "{}"
        skip: *builtins
        if-folder-exists: true
        severity: warning
  - match: ["*.collection", "*.go", "*.gui", "*.atlas", "*.tilesource", "*.tileset", "*.tilemap",
            "*.sprite", "*.sound", "*.model", "*.mesh", "*.material", "*.font", "*.label",
            "*.particlefx", "*.factory", "*.collectionfactory", "*.collectionproxy",
            "*.collisionobject", "*.render", "*.cubemap", "*.animationset", "*.spinescene",
            "*.spinemodel", "!/build/"]
    format: text
    if-used: true
    references:
      # An embedded component is text inside text, so its quotes have backslashes before them.
      - regex: '(?m)^[ \t]*#.*|\b(?!text:|value:|id:)\w+: \\*"(/[^"\\]+\.\w+)\\*"'
        path: "{}"
        skip: *builtins
        if-folder-exists: true
        unsure-if: *library
  - match: ["*.script", "!/build/"]
    format: text
    if-used: true
    references:
      - regex: '--\[=*\[[\s\S]*?]=*]|--.*|\bresource\.(?:atlas|buffer|font|material|texture|tile_source)\("(/[^"]+)"\)'
        path: "{}"
        skip: *builtins
        if-folder-exists: true
        unsure-if: *library
