# `make` checks every proof, builds ./verify's program, and prints what each theorem assumes.

# Everything is compiled inside build/, which takes the tools' caches too.
COQC = cd build && coqc -q -noglob -Q . Stackloop

.PHONY: all clean
.DELETE_ON_ERROR:

all: build/verify build/Examples.vo
	$(COQC) -o Assumptions.vo ../Assumptions.v >assumptions.txt
	@cat build/assumptions.txt
	@test "$$(grep -c '^Closed under the global context' build/assumptions.txt)" \
	  = "$$(grep -c '^Print Assumptions' Assumptions.v)"

build/%.vo: %.v
	@mkdir -p build
	$(COQC) -o $*.vo ../$<

build/Independence.vo build/Code.vo: build/Rules.vo
build/Checker.vo: build/Orbits.vo build/Independence.vo
build/Soundness.vo: build/Checker.vo
build/Theorems.vo: build/Soundness.vo
build/Examples.vo build/Extract.vo: build/Theorems.vo build/Code.vo

build/verify: build/Extract.vo json.ml main.ml
	cp json.ml main.ml build
	cd build && ocamlopt -inline 200 -o verify extracted.mli extracted.ml json.ml main.ml

clean:
	rm -rf build
