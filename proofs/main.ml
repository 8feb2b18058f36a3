(* Reads files of certificates, and hands each to the extracted checker. None of this is proved. *)

module Coq = Extracted

let malformed = Json.malformed
let usage = "usage: verify [--max-turns T] FILE...   (- is standard input)"
let chars (text : string) : char list = List.of_seq (String.to_seq text)

let natural (key : string) (digits : string) : Coq.n =
  match Coq.read_natural (chars digits) with
  | Some n when String.length digits < 40 -> n
  | _ -> malformed "`%s` is not a whole number of under 40 digits" key

let has_keys (members : (string * Json.t) list) (keys : string list) : unit =
  if List.sort compare (List.map fst members) <> List.sort compare keys then
    malformed "the keys must be %s, each once" (String.concat ", " keys)

let field members key : Json.t =
  try List.assoc key members with Not_found -> malformed "`%s` is missing" key

let text members key : string =
  match field members key with Text text -> text | _ -> malformed "`%s` is not a string" key

let digits members key : string =
  match field members key with Integer word -> word | _ -> malformed "`%s` is not an integer" key

let list members key : Json.t list =
  match field members key with List items -> items | _ -> malformed "`%s` is not a list" key

let count members key : Coq.n = natural key (digits members key)

let integer members key : Coq.z =
  match String.split_on_char '-' (digits members key) with
  | [ ""; size ] -> Coq.Z.opp (Coq.Z.of_N (natural key size))
  | _ -> Coq.Z.of_N (count members key)

let members_of : Json.t -> (string * Json.t) list = function
  | Object members -> members
  | _ -> malformed "a certificate and each of its groups must be a JSON object"

(* Piece numbers are unary in the checker, so a huge one must not reach it. *)
let piece : Json.t -> Coq.nat = function
  | Integer word when String.length word <= 2 -> Coq.N.to_nat (natural "pieces" word)
  | _ -> malformed "`pieces` holds what is not the number of a piece"

let group (json : Json.t) : Coq.cycle =
  let members = members_of json in
  has_keys members [ "pieces"; "period" ];
  (List.map piece (list members "pieces"), count members "period")

let game members : Coq.game =
  let rules : Coq.rule_set =
    match digits members "rules" with
    | "17780" -> P17780
    | "17837" -> P17837
    | _ -> malformed "`rules` is neither 17780 nor 17837"
  in
  match Coq.read_code rules (chars (String.lowercase_ascii (text members "game"))) with
  | Some game -> game
  | None -> malformed "`game` is not a game code"

(* The outcome, and the same in words. *)
let outcome members : Coq.outcome * string =
  let common = [ "version"; "rules"; "game"; "outcome"; "judge_answer"; "method"; "proved_at" ] in
  match text members "outcome" with
  | "ends" ->
      has_keys members (common @ [ "end_turn" ]);
      (Ends (count members "end_turn"), "ends on turn " ^ digits members "end_turn")
  | "loops" ->
      has_keys members (common @ [ "tail"; "period"; "groups" ]);
      let groups = List.map group (list members "groups") in
      ( Loops (count members "tail", count members "period", groups),
        Printf.sprintf "loops for ever, with tail %s and period %s" (digits members "tail")
          (digits members "period") )
  | _ -> malformed "`outcome` is neither `ends` nor `loops`"

(* What a valid certificate shows, or why it is refused. *)
let check (max_turns : Coq.n) (source : string) : (string, string) result =
  if String.contains source '\000' then malformed "the file is not UTF-8";
  let members = members_of (Json.parse source) in
  if digits members "version" <> "1" then malformed "only version 1 is known";
  let game = game members and claim, words = outcome members in
  let answer = integer members "judge_answer" and proved_at = count members "proved_at" in
  if not (Coq.N.leb proved_at max_turns) then Error "`proved_at` is past --max-turns"
  else
    match Coq.check game claim answer (chars (text members "method")) proved_at with
    | Valid -> Ok (Printf.sprintf "under %s the game %s" (digits members "rules") words)
    | Refused reason -> Error (String.of_seq (List.to_seq reason))

let without_byte_order_mark (line : string) : string =
  if String.starts_with ~prefix:"\u{feff}" line then String.sub line 3 (String.length line - 3)
  else line

(* A certificate, with the blank lines before it, may take this many bytes. *)
let longest = 65536

exception Too_long

(* The next line that is not blank, with its number. A line of just `{` starts a certificate that
   an editor has spread out, which runs to a line that starts with `}`. *)
let next_certificate (input : in_channel) (lines_read : int ref) : (int * string) option =
  let bytes_read = ref 0 in
  let rec rest_of (line : Buffer.t) : string option =
    match input_char input with
    | exception End_of_file -> if Buffer.length line = 0 then None else Some (Buffer.contents line)
    | char ->
        incr bytes_read;
        if !bytes_read >= longest then raise Too_long
        else if char = '\n' then Some (Buffer.contents line)
        else (Buffer.add_char line char; rest_of line)
  in
  let read () = incr lines_read; rest_of (Buffer.create 256) in
  let rec spread lines =
    match read () with
    | Some line when not (String.starts_with ~prefix:"}" line) -> spread (line :: lines)
    | last -> String.concat "\n" (List.rev_append lines (Option.to_list last))
  in
  let rec first_filled () =
    let line = Option.map (fun line -> String.trim (without_byte_order_mark line)) (read ()) in
    let number = !lines_read in
    match line with
    | None -> None
    | Some "" -> first_filled ()
    | Some "{" -> Some (number, spread [ "{" ])
    | Some line -> Some (number, line)
  in
  first_filled ()

let status = ref 0

let fail (code : int) format =
  status := max !status code;
  Printf.eprintf (format ^^ "\n%!")

let check_file (max_turns : Coq.n) (path : string) : unit =
  let input = if path = "-" then stdin else open_in_bin path in
  let lines_read = ref 0 in
  let rec check_from (line, source) =
    (match check max_turns source with
    | Ok claim -> Printf.printf "%s:%d: valid: %s\n%!" path line claim
    | Error reason -> fail 1 "%s:%d: refused: %s" path line reason
    | exception Json.Malformed cause -> fail 2 "%s:%d: not a certificate: %s" path line cause);
    match next_certificate input lines_read with Some next -> check_from next | None -> ()
  in
  (try
     match next_certificate input lines_read with
     | Some first -> check_from first
     | None -> fail 2 "%s holds no certificate" path
   with Too_long -> fail 2 "%s:%d: no certificate ends within %d bytes" path !lines_read longest);
  close_in input

let () =
  let max_turns, paths =
    match List.tl (Array.to_list Sys.argv) with
    | "--max-turns" :: turns :: paths -> (turns, paths)
    | paths -> ("50000000", paths)
  in
  (match Coq.read_natural (chars max_turns) with
  | Some limit when paths <> [] && not (List.exists (String.starts_with ~prefix:"--") paths) ->
      let check_or_say_why path =
        try check_file limit path with Sys_error cause -> fail 2 "cannot read %s (%s)" path cause
      in
      List.iter check_or_say_why paths
  | _ -> fail 2 "%s" usage);
  exit !status
