PRESET ?= release
BUILD := build/$(PRESET)
LIMN := $(BUILD)/limn
MOTOR := /usr/share/opencascade/data/stl/motor.stl
SOURCES = $(shell find app bench examples include src tests -name '*.[ch]pp')

.PHONY: limn demo test bench lint format pictures configure tools

limn: configure
	cmake --build --preset $(PRESET) --target limn_command

demo: limn
	mkdir -p build/demo
	$(LIMN) render examples/orbit.yaml -o build/demo/orbit.png
	$(LIMN) render $(MOTOR) -o build/demo/motor.png --style outline
	@echo "The pictures are in build/demo."

test: tools configure
	cmake --build --preset $(PRESET)
	ctest --preset $(PRESET) --parallel $$(nproc) --progress

bench: configure
	cmake --build --preset $(PRESET) --target limn_bench
	$(BUILD)/bench/limn_bench

lint: tools configure
	@clang-format-16 --dry-run --Werror $(SOURCES)
	@ls -S $(filter %.cpp,$(SOURCES)) | xargs -n 1 -P $$(nproc) clang-tidy-16 --quiet -p $(BUILD)

format: tools
	@clang-format-16 -i $(SOURCES)

pictures: limn
	scripts/draw-pictures $(LIMN)

tools:
	scripts/install-packages --tools

configure:
	scripts/install-packages
	test -f $(BUILD)/build.ninja || cmake --preset $(PRESET)
