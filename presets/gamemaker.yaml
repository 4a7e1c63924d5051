# GameMaker projects, from version 2.3. Put assetlint.yaml beside the .yyp file.
# The IDE leaves old .yy files behind and never reads them, so only those that the project lists
# are checked.
assets: ["/objects/*/*.yy", "/rooms/*/*.yy", "/scripts/*/*.yy", "/sounds/*/*.yy", "/sprites/*/*.yy"]
files:
  - match: ["/*.yyp"]
    format: jsonc
    entry: true
    references:
      - { at: "$.resources[*].id.path", path: "{}" }
      - { at: "$.RoomOrderNodes[*].roomId.path", path: "{}" }
      # An included file has its folder and its name in two fields.
      - regex: '\{(?=[^{}]*"GMIncludedFile")(?=[^{}]*"name": ?"([^"\\]+)")[^{}]*"filePath": ?"(?<folder>[^"\\]+)"'
        path: "{folder}/{}"
        severity: warning
  - match: ["/*/*/*.yy", "!/datafiles/", "!/options/"]
    format: jsonc
    if-used: true
    references:
      # Other paths, such as "folders/Enemies.yy", name places in the IDE and no files.
      # What has a link is in a prefab library, outside the project.
      - at: "$..[?!@.link].path"
        regex: '^((?:animcurves|fonts|objects|particles|paths|rooms|sequences|sounds|sprites|tilesets|timelines)/.+\.yy)$'
        path: "{}"
      - { at: $..creationCodeFile, regex: '^(rooms/.+)', path: "{}", severity: warning }
  - match: ["/sprites/*/*.yy"]
    format: jsonc
    if-used: true
    references:
      # A Spine or vector sprite keeps its frame in another format.
      - at: "$.frames[?!@['%Name'] || @['%Name'] == '' || @['%Name'] == @.name].name"
        path: ["{dir}/{}.png", "{dir}/{}.json", "{dir}/{}.swf", "{dir}/{}.svg"]
      # Games build although a merge has left a frame with two names.
      - at: "$.frames[?@['%Name'] != @.name]['%Name']"
        path: ["{dir}/{}.png", "{dir}/{name}.png"]
        severity: warning
  - match: ["/sounds/*/*.yy"]
    format: jsonc
    if-used: true
    references:
      - at: $.soundFile
        path: ["{dir}/{}", "{dir}/{}.wav", "{dir}/{}.ogg", "{dir}/{}.mp3"]
  - match: ["/scripts/*/*.yy"]
    format: jsonc
    if-used: true
    references:
      - { at: $.name, path: "{dir}/{}.gml", severity: warning }
  - match: ["/shaders/*/*.yy"]
    format: jsonc
    if-used: true
    references:
      - { at: $.name, path: "{dir}/{}.vsh" }
      - { at: $.name, path: "{dir}/{}.fsh" }
  - match: ["/fonts/*/*.yy"]
    format: jsonc
    if-used: true
    references:
      - { at: $.name, path: "{dir}/{}.png", severity: warning }
