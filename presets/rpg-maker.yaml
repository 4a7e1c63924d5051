# RPG Maker MV and MZ. Put assetlint.yaml beside the data folder.
#
# A deployed game may have its files encrypted, under another extension. A folder that is absent as
# a whole was left out of the repository, so the names in it are unverified.
files:
  - match: ["/data/System.json"]
    format: json
    entry: true
    references:
      - at: "$.title1Name"
        path: &titles1 ["img/titles1/{}.png", "img/titles1/{}.rpgmvp", "img/titles1/{}.png_"]
        if-folder-exists: true
      - at: "$.title2Name"
        path: &titles2 ["img/titles2/{}.png", "img/titles2/{}.rpgmvp", "img/titles2/{}.png_"]
        if-folder-exists: true
      - at: "$['titleBgm','battleBgm'].name"
        path: &bgm ["audio/bgm/{}.ogg", "audio/bgm/{}.m4a", "audio/bgm/{}.rpgmvo", "audio/bgm/{}.rpgmvm", "audio/bgm/{}.ogg_"]
        if-folder-exists: true
      - at: "$['victoryMe','defeatMe','gameoverMe'].name"
        path: &me ["audio/me/{}.ogg", "audio/me/{}.m4a", "audio/me/{}.rpgmvo", "audio/me/{}.rpgmvm", "audio/me/{}.ogg_"]
        if-folder-exists: true
      - at: "$.sounds[*].name"
        path: &se ["audio/se/{}.ogg", "audio/se/{}.m4a", "audio/se/{}.rpgmvo", "audio/se/{}.rpgmvm", "audio/se/{}.ogg_"]
        if-folder-exists: true
      - { at: $.startMapId, regex: &one '^([1-9])$', path: "data/Map00{}.json" }
      - { at: $.startMapId, regex: &two '^(\d\d)$', path: "data/Map0{}.json" }
      - { at: $.startMapId, regex: &more '^(\d{3,})$', path: "data/Map{}.json" }
      # A game may have no vehicles.
      - at: "$['boat','ship','airship'].characterName"
        path: &characters ["img/characters/{}.png", "img/characters/{}.rpgmvp", "img/characters/{}.png_"]
        if-folder-exists: true
        severity: warning
      - at: "$['boat','ship','airship'].bgm.name"
        path: *bgm
        if-folder-exists: true
        severity: warning
  # A new project has many rows that the game may never use, so a miss in one is a warning.
  - match: ["/data/Actors.json"]
    format: json
    entry: true
    references:
      - at: "$[*].characterName"
        path: *characters
        if-folder-exists: true
        severity: warning
      - at: "$[*].faceName"
        path: &faces ["img/faces/{}.png", "img/faces/{}.rpgmvp", "img/faces/{}.png_"]
        if-folder-exists: true
        severity: warning
      - at: "$[*].battlerName"
        path: &sv_actors ["img/sv_actors/{}.png", "img/sv_actors/{}.rpgmvp", "img/sv_actors/{}.png_"]
        if-folder-exists: true
        severity: warning
  - match: ["/data/Enemies.json"]
    format: json
    entry: true
    references:
      - at: "$[*].battlerName"
        path: ["img/enemies/{}.png", "img/enemies/{}.rpgmvp", "img/enemies/{}.png_",
               "img/sv_enemies/{}.png", "img/sv_enemies/{}.rpgmvp", "img/sv_enemies/{}.png_"]
        if-folder-exists: true
        severity: warning
  - match: ["/data/Tilesets.json"]
    format: json
    entry: true
    references:
      - at: "$[*].tilesetNames[*]"
        path: &tilesets ["img/tilesets/{}.png", "img/tilesets/{}.rpgmvp", "img/tilesets/{}.png_"]
        if-folder-exists: true
        severity: warning
  - match: ["/data/Animations.json"]
    format: json
    entry: true
    references:
      - at: "$[*]['animation1Name','animation2Name']"
        path: &animations ["img/animations/{}.png", "img/animations/{}.rpgmvp", "img/animations/{}.png_"]
        if-folder-exists: true
        severity: warning
      - at: "$[*].effectName"
        path: &effects ["effects/{}.efkefc"]
        if-folder-exists: true
        severity: warning
      - at: "$[*]['timings','soundTimings'][*].se.name"
        path: *se
        if-folder-exists: true
        severity: warning
  # The editor leaves the file of a deleted map behind. A map's file has its number in three digits.
  - match: ["/data/MapInfos.json"]
    format: json
    entry: true
    references:
      - { at: "$[*].id", regex: *one, path: "data/Map00{}.json", severity: warning }
      - { at: "$[*].id", regex: *two, path: "data/Map0{}.json", severity: warning }
      - { at: "$[*].id", regex: *more, path: "data/Map{}.json", severity: warning }
  - { match: ["/data/CommonEvents.json", "/data/Troops.json"], entry: true }
  - match: ["/data/Map[0-9]*.json", "/data/CommonEvents.json", "/data/Troops.json"]
    format: json
    if-used: true
    references:
      - at: "$.events[*].pages[*].image.characterName"
        path: *characters
        if-folder-exists: true
      - at: "$.parallaxName"
        path: &parallaxes ["img/parallaxes/{}.png", "img/parallaxes/{}.rpgmvp", "img/parallaxes/{}.png_"]
        if-folder-exists: true
      # The editor keeps these names while their switch is off.
      - at: "$.bgm.name"
        path: *bgm
        if-folder-exists: true
        severity: warning
      - at: "$.bgs.name"
        path: &bgs ["audio/bgs/{}.ogg", "audio/bgs/{}.m4a", "audio/bgs/{}.rpgmvo", "audio/bgs/{}.rpgmvm", "audio/bgs/{}.ogg_"]
        if-folder-exists: true
        severity: warning
      - at: "$.battleback1Name"
        path: &battlebacks1 ["img/battlebacks1/{}.png", "img/battlebacks1/{}.rpgmvp", "img/battlebacks1/{}.png_"]
        if-folder-exists: true
        severity: warning
      - at: "$.battleback2Name"
        path: &battlebacks2 ["img/battlebacks2/{}.png", "img/battlebacks2/{}.rpgmvp", "img/battlebacks2/{}.png_"]
        if-folder-exists: true
        severity: warning
      # The commands of events and of move routes, by their codes.
      - at: "$..list[?@.code == 101].parameters[0]"
        path: *faces
        if-folder-exists: true
      - at: "$..list[?@.code == 132 || @.code == 241].parameters[0].name"
        path: *bgm
        if-folder-exists: true
      - at: "$..list[?@.code == 140].parameters[1].name"
        path: *bgm
        if-folder-exists: true
      - at: "$..list[?@.code == 245].parameters[0].name"
        path: *bgs
        if-folder-exists: true
      - at: "$..list[?@.code == 133 || @.code == 139 || @.code == 249].parameters[0].name"
        path: *me
        if-folder-exists: true
      - at: "$..list[?@.code == 44 || @.code == 250].parameters[0].name"
        path: *se
        if-folder-exists: true
      - at: "$..list[?@.code == 231].parameters[1]"
        path: &pictures ["img/pictures/{}.png", "img/pictures/{}.rpgmvp", "img/pictures/{}.png_"]
        if-folder-exists: true
        skip: '[\\$<{]'  # plugins put values in
      - at: "$..list[?@.code == 261].parameters[0]"
        path: &movies ["movies/{}.webm", "movies/{}.mp4"]
        if-folder-exists: true
      - at: "$..list[?@.code == 283].parameters[0]"
        path: *battlebacks1
        if-folder-exists: true
      - at: "$..list[?@.code == 283].parameters[1]"
        path: *battlebacks2
        if-folder-exists: true
      - at: "$..list[?@.code == 284].parameters[0]"
        path: *parallaxes
        if-folder-exists: true
      - at: "$..list[?@.code == 41].parameters[0]"
        path: *characters
        if-folder-exists: true
      - at: "$..list[?@.code == 322 || @.code == 323].parameters[1]"
        path: *characters
        if-folder-exists: true
      - at: "$..list[?@.code == 322].parameters[3]"
        path: *faces
        if-folder-exists: true
      - at: "$..list[?@.code == 322].parameters[5]"
        path: *sv_actors
        if-folder-exists: true
        severity: warning
      - { at: &transfer "$..list[?@.code == 201 && @.parameters[0] == 0].parameters[1]",
          regex: *one, path: "data/Map00{}.json" }
      - { at: *transfer, regex: *two, path: "data/Map0{}.json" }
      - { at: *transfer, regex: *more, path: "data/Map{}.json" }
  - match: ["/js/plugins.js"]
    format: text
    entry: true
    references:
      - regex: '(?m)^\s*\{"name":"([^"]+)","status":true'
        path: "js/plugins/{}.js"
        if-folder-exists: true
