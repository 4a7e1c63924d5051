# Ren'Py. Put assetlint.yaml beside the game folder.
#
# Ren'Py ignores case. A name whose folder is absent may be in an .rpa archive, and is unverified.
# Code often puts a folder before a name, so a rule that only warns takes a file in any folder.
files:
  - { match: ["/game/**/*.rpy"], entry: true }
  - match: &scripts ["/game/**/*.rpy", "/game/**/*.rpym", "!/game/tl/"]
    format: text
    defines:
      - regex: &shown '(?m)^[ \t]*(?:show|scene) +(?!screen |expression |layer )(\w[\w ]*?)(?= +(?:at|with|as|behind|onlayer|zorder)\b| *[:#\r\n]| *\z)'
        id: shown image
        redefine: true
    references:
      # Only here is a string sure to be a whole path that nothing guards. Square brackets put a
      # value in, and the engine's own files start with an underscore.
      - regex: '(?m)^image +(?=[\w ]+= *"([^"<\n]+\.(?:png|jpe?g|webp|avif|svg))" *(?:#|\r?$))(?<name>[\w ]*\w)'
        skip: &computed '[][%{]|^[A-Za-z]:'
        path: ["game/{}", "game/images/{}"]
        # The screens of a new project try confirm_frame.png first, and do without it.
        provided: &own ["_*", blindstile.png, squarestile.png, gui/confirm_frame.png]
        ignore-case: true
        if-own-folder-exists: true
        unsure-if: { undefined: shown image, because: no show or scene statement names this image }
        unverified-if: &elsewhere
          - { match: ["/game/**/*.rpa"], because: it may be in one of the game's archives }
          - match: *scripts
            contains: '(?m)^[^#\n]*\bconfig\.search(?:_prefixes|path)\b'
            because: the game searches folders of its own
      # Any other image. The branches with no group pass over what is not to be taken.
      - regex: >-
          (?mx) ^image\ +[\w\ ]+=\ *"[^"<\n]+"\ *(?:\#|\r?$) | \#.*
          | \b(?:loadable|exists|classify|documentation|screenshot|endswith|startswith|replace|Data)\(.*
          | \bre\.\w+\(.* | ^[\ \t]*text\ +"[^"\n]*"
          | (?|"([^"\n]+\.(?:png|jpe?g|webp|avif|svg))"|'([^'\n]+\.(?:png|jpe?g|webp|avif|svg))') | "[^"\n]*"
        skip: *computed
        path: ["game/{}", "game/images/{}", "game/**/{}"]
        provided: *own
        unverified-if: *elsewhere
        severity: warning
        ignore-case: true
        if-own-folder-exists: true
  - match: *scripts
    format: strings
    references:
      # A name that is only asked about, or that is for the build, need not exist.
      - after: [loadable, exists, classify, documentation, screenshot, endswith, startswith, replace,
                Data]
        path: ["game/{}", "game/images/{}", "game/audio/{}"]
        ending: [.png, .jpg, .jpeg, .webp, .avif, .svg, .ogg, .opus, .mp3, .wav, .flac, .webm, .ogv]
        severity: "off"
      - ending: [.ogg, .opus, .mp3, .wav, .flac, .webm, .ogv]
        skip: *computed
        path: ["game/{}", "game/audio/{}", "game/**/{}"]
        unverified-if: *elsewhere
        provided: ["_*"]
        severity: warning
        ignore-case: true
        if-own-folder-exists: true
      # A font may also be one of the player's system, or be mapped to another.
      - ending: [.ttf, .otf, .ttc]
        skip: *computed
        path: ["game/{}", "game/fonts/{}"]
        unverified-if: *elsewhere
        provided: ["_*", "DejaVuSans*", TwemojiCOLRv0.ttf]
        ignore-case: true
        severity: warning
  - match: ["/game/**/*.rpy"]
    format: text
    references:
      # Each file in images and audio defines a name, but so does code, so a miss proves nothing.
      - regex: *shown
        path: "game/images/**/{}.*"
        severity: "off"
      - regex: '(?m)^[ \t]*(?:play|queue) +\w+ +(\w+)'
        path: "game/audio/**/{}.*"
        severity: "off"
