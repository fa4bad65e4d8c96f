PRESET ?= release
PREFIX ?= /usr/local
BUILD := build/$(PRESET)
LIMN := $(BUILD)/limn
MOTOR := /usr/share/opencascade/data/stl/motor.stl
# What `race` and `bench` work on.
MODELS ?= $(MOTOR) /usr/share/glmark2/models/bunny.obj
ROWS ?= .
# What `lint` and `format` work on. For one file: make lint FILES=src/plot.cpp
FILES ?= .ci/run $(shell find * -path build -prune -o -type f -print)
CPP = $(filter %.cpp %.hpp,$(FILES))
PYTHON = $(filter %.py,$(FILES))
SHELL_SCRIPTS = $(filter .ci/% fuzz/run scripts/%,$(FILES))
# $(call on,COMMAND,FILES) runs a command on some files, if there are any.
on = $(if $2,$1 $2)

.PHONY: limn demo install deb test bench race fuzz lint format pictures configure tools

limn: configure
	cmake --build --preset $(PRESET) --target limn_command limn_manual

demo: limn
	mkdir -p build/demo
	$(LIMN) render examples/orbit.yaml -o build/demo/orbit.png
	$(LIMN) render $(MOTOR) -o build/demo/motor.png --style outline
	@echo "The pictures are in build/demo."

install: limn
	cmake --install $(BUILD) --prefix $(PREFIX)

deb: limn
	cd $(BUILD) && cpack

test: tools configure
	cmake --build --preset $(PRESET)
	ctest --preset $(PRESET) --parallel $$(nproc) --progress

bench: tools configure
	cmake --build --preset $(PRESET) --target limn_bench
	xvfb-run -a -s '-screen 0 1280x720x24 -noreset' $(BUILD)/bench/limn_bench --benchmark_min_time=0.1 --benchmark_filter='$(ROWS)'

race: tools configure
	cmake --build --preset $(PRESET) --target limn_race
	$(BUILD)/bench/limn_race $(BUILD)/race.svg $(MODELS)

fuzz:
	scripts/install-packages --extras
	cmake --preset fuzz
	cmake --build --preset fuzz --target limn_fuzz
	fuzz/run 60

lint: tools
	@$(call on,clang-format-22 --dry-run --Werror,$(CPP))
	@$(call on,shellcheck,$(SHELL_SCRIPTS))
	@$(call on,/usr/bin/black --quiet --line-length 120 --check --diff,$(PYTHON))
	@$(call on,/usr/bin/flake8 --max-line-length 120 --extend-ignore E203,$(PYTHON))
	@$(call on,/usr/bin/mypy --strict --ignore-missing-imports --cache-dir build/mypy,$(filter-out tests/%,$(PYTHON)))
	@$(call on,scripts/tidy,$(filter %.cpp,$(FILES)))

format: tools
	@$(call on,clang-format-22 -i,$(CPP))
	@$(call on,/usr/bin/black --quiet --line-length 120,$(PYTHON))

pictures: limn
	scripts/draw-pictures $(LIMN)

tools:
	scripts/install-packages --tools

configure:
	scripts/install-packages
	test -f $(BUILD)/build.ninja || cmake --preset $(PRESET)
