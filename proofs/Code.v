(* Reads a game code, such as n4k4-000io909-13r42r23l43u, as docs/formats.md describes it.
   Nothing is proved about this: it decides which game a certificate is about. *)

From Coq Require Import String Ascii DecimalString Bool List NArith ZArith.
From Stackloop Require Import Rules.
Import ListNotations.
Local Open Scope char_scope.

(* Goes on with the value of an option, or gives None if it has none. *)
Notation "'let?' x ':=' value 'in' rest" := (match value with Some x => rest | None => None end)
  (at level 200, x name, only parsing).

Fixpoint read_each {A B} (read : A -> option B) (items : list A) : option (list B) :=
  match items with
  | [] => Some []
  | item :: others =>
    let? first := read item in let? rest := read_each read others in Some (first :: rest)
  end.

Fixpoint split_at (mark : ascii) (text : list ascii) : list (list ascii) :=
  match text with
  | [] => [[]]
  | c :: rest => let words := split_at mark rest in
                 if c =? mark then [] :: words else (c :: hd [] words) :: tl words
  end.

(* Cuts a list into `count` lists of `size` items, if it has just that many. *)
Definition chunks {A} (count size : nat) (items : list A) : option (list (list A)) :=
  if (length items =? count * size)%nat
  then Some (map (fun i => firstn size (skipn (i * size) items)) (seq 0 count)) else None.

Definition position (alphabet : string) (c : ascii) : option nat := index 0 (String c "") alphabet.
Definition read_digit : ascii -> option nat := position "0123456789abcdefghijklmnopq".

Definition read_natural (text : string) : option N :=
  option_map N.of_uint (NilZero.uint_of_string text).

Definition read_count (most : N) (text : list ascii) : option nat :=
  let? n := read_natural (string_of_list_ascii text) in
  if ((1 <=? n) && (n <=? most))%N then Some (N.to_nat n) else None.

(* A digit holds three colours, and a row is padded with white. *)
Definition read_row (size : nat) (text : list ascii) : option (list colour) :=
  let? digits := read_each read_digit text in
  let cells := flat_map (fun d => [d / 9; (d / 3) mod 3; d mod 3]) digits in
  if forallb (Nat.eqb 0) (skipn size cells)
  then read_each (nth_error [White; Red; Blue]) (firstn size cells) else None.

(* Adds the next piece. With no height given, it lies on top of the earlier pieces on its cell. *)
Definition add_piece (heights : list nat) (earlier : option state) (text : list ascii) :=
  let? s := earlier in
  let? row := read_digit (nth 0 text " ") in
  let? column := read_digit (nth 1 text " ") in
  let? letter := position "rlud" (nth 2 text " ") in
  let? faces := nth_error [Right; Left; Up; Down] letter in
  let c := (Z.of_nat row, Z.of_nat column) in
  Some (s ++ [Piece (S (length s)) c (nth (length s) heights (stack_size s c)) faces]).

Definition read_heights (count : nat) (more_parts : list (list ascii)) : option (list nat) :=
  match more_parts with
  | [] => Some []
  | [text] => if (length text =? count)%nat then read_each read_digit text else None
  | _ => None
  end.

Definition read_code (r : rule_set) (code : string) : option game :=
  match split_at "-" (list_ascii_of_string code) with
  | head :: cells :: starts :: more_parts =>
    match split_at "k" head with
    | ["n" :: size_text; count_text] =>
      let? size := read_count 14 size_text in
      let? count := read_count 10 count_text in
      let? row_texts := chunks size ((size + 2) / 3) cells in
      let? rows := read_each (read_row size) row_texts in
      let? heights := read_heights count more_parts in
      let? piece_texts := chunks count 3 starts in
      let? s := fold_left (add_piece heights) piece_texts (Some []) in
      Some (Game r rows s)
    | _ => None
    end
  | _ => None
  end.
