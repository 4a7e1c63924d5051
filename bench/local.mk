# `make bench ONLY=word` runs some; `make bench GAME=path` measures a game of your own.
.PHONY: bench
bench: src/assetlint$(EXEEXT)
	python3 -B $(srcdir)/bench/run.py src/assetlint$(EXEEXT) --only '$(ONLY)' --game '$(GAME)'

EXTRA_DIST += bench/run.py bench/measure.py bench/parse_yaml.c bench/uasset.py bench/generators
