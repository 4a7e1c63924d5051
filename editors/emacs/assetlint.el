;;; assetlint.el --- Check a game's references with Eglot  -*- lexical-binding: t -*-

;;; Commentary:

;; Put this file on `load-path', add (require 'assetlint) to your init file,
;; and run M-x eglot in a file of the game.

;;; Code:

(require 'eglot)

(define-derived-mode assetlint-content-mode prog-mode "Content"
  "Major mode for game content that has no mode of its own.")

;; Last in the list, so that a mode made for one of these files wins.
(add-to-list 'auto-mode-alist
             (cons (rx "." (or "meta" "scene" "prefab" "unity" "asset" "mat" "anim"
                               "controller" "asmdef" "godot" "tscn" "tres" "import" "uid"
                               "sscn" "sanim" "yaml" "yml")
                       string-end)
                   #'assetlint-content-mode)
             t)

;; Eglot runs one server for a mode, so this one takes the place of any other.
(add-to-list 'eglot-server-programs
             '((assetlint-content-mode yaml-mode yaml-ts-mode json-mode js-json-mode json-ts-mode)
               "assetlint" "lsp"))

(provide 'assetlint)
;;; assetlint.el ends here
