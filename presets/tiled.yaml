# Tiled maps, tilesets, templates and worlds. Every path starts at the file that holds it.
# Maps saved as .json are left out, since nothing tells them from other JSON: save them as .tmj.
files:
  - match: ["*.tmj", "*.tsj", "*.tj"]
    format: json
    references:
      # A path that starts with ":/" is built into the editor, and "ext:" into one of its extensions.
      - { at: "$.tilesets[*].source", path: "{dir}/{}", skip: &editor '^(:/|qrc:|ext:)' }
      - { at: $.tileset.source, path: "{dir}/{}", skip: *editor }
      - { at: $.image, path: "{dir}/{}", skip: *editor }
      - { at: "$..['tilesets', 'tiles', 'layers'][*].image", path: "{dir}/{}", skip: *editor }
      - { at: "$..objects[*].template", path: "{dir}/{}", skip: *editor }
      # What a property of the type "file" means is up to the game.
      - at: "$..properties[?@.type == 'file'].value"
        path: "{dir}/{}"
        skip: &no-file '^\w+://|^\.*/?$|/$'
        severity: warning
  - match: ["*.tmx", "*.tsx", "*.tx"]
    format: text
    references:
      # TypeScript uses .tsx too, so a file must open with one of Tiled's own elements.
      # A name with an XML entity in it is passed over.
      - regex: >-
          (?xs) (?: \A \s* (?= <\?xml | <map\b | <tileset\b | <template\b ) | \G (?!\A) )
          (?: [^<]++ | <!--.*?--> | < (?! (?:image|tileset) \s [^>]*? (?<=\s) source=" ) )*+
          < \w+ \s [^>]*? (?<=\s) source=" ([^"]*) "
        path: "{dir}/{}"
        skip: '^(:/|qrc:|ext:)|&'
      - regex: '(?s)<!--.*?-->|<object\s[^>]*?(?<=\s)template="([^"&]*)"'
        path: "{dir}/{}"
        skip: *editor
      - regex: '(?s)<!--.*?-->|<property\s(?=[^>]*\btype="file")[^>]*?(?<=\s)value="([^"&]*)"'
        path: "{dir}/{}"
        skip: *no-file
        severity: warning
  - match: ["*.world"]
    format: text
    references:
      - { regex: '"fileName"\s*:\s*"([^"\\]+)"', path: "{dir}/{}" }
  - { match: ["*.tmx", "*.tmj", "*.world"], entry: true }
