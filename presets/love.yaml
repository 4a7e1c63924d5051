# LÖVE games. Put assetlint.yaml beside main.lua, since every path starts there.
files:
  - { match: ["/main.lua"], entry: true }
  - match: ["*.lua"]
    format: text
    entry: true
    references:
      # The first two branches pass over comments. A name that is put together is not checked.
      - regex: >-
          (?x) --\[=*\[ [\s\S]*? \]=*\] | --.* |
          \b love \. (?: graphics \. new (?: Image | ImageFont | Font | Video | CubeImage )
          | image \. new (?: ImageData | CompressedData ) | audio \. newSource
          | sound \. new (?: SoundData | Decoder ) | mouse \. newCursor )
          \s* \(? \s* ["'] ([^"'\n]+) ["'] (?! \s* (?: \.\. | [%:] ) )
        path: "{}"
      # These may also be given a shader's code, or a file in the player's save folder.
      - regex: >-
          (?x) --\[=*\[ [\s\S]*? \]=*\] | --.* |
          \b love \. graphics \. newShader \s* \(? \s* ["'] ([^"'\s]+ \. \w+) ["'] (?! \s* \.\. )
        path: "{}"
      - regex: >-
          (?x) --\[=*\[ [\s\S]*? \]=*\] | --.* |
          \b love \. filesystem \. (?: read | load | lines ) \s* \(? \s* ["'] ([^"'\n]+) ["']
        path: "{}"
        severity: "off"
