(* As much of JSON as certificates use: objects, lists, integers, and strings without escapes. *)

type t = Integer of string | Text of string | List of t list | Object of (string * t) list

exception Malformed of string

let malformed format = Printf.ksprintf (fun cause -> raise (Malformed cause)) format
let peek input : char = Scanf.bscanf input " %0c" Fun.id
let take input : char = Scanf.bscanf input " %c" Fun.id
let text input : string = Scanf.bscanf input " \"%[^\"\\]\"" Fun.id

let integer input : string =
  let word = Scanf.bscanf input "%[-0-9]" Fun.id in
  match Scanf.sscanf word "%1[-]%[0-9]%!" (fun _ digits -> digits) with
  | digits when word = "0" || (digits <> "" && digits.[0] <> '0') -> word
  | _ -> malformed "a value is not an integer, a string, a list or an object"

(* Reads from an opening bracket to the closing one. *)
let items input (closing : char) (item : unit -> 'a) : 'a list =
  let rec from_here () =
    let first = item () in
    match take input with
    | ',' -> first :: from_here ()
    | c when c = closing -> [ first ]
    | c -> malformed "%C stands where a comma or %C belongs" c closing
  in
  ignore (take input);
  if peek input = closing then (ignore (take input); []) else from_here ()

let rec value input : t =
  match peek input with
  | '"' -> Text (text input)
  | '[' -> List (items input ']' (fun () -> value input))
  | '{' -> Object (items input '}' (fun () -> member input))
  | _ -> Integer (integer input)

and member input : string * t =
  let key = text input in
  Scanf.bscanf input " :" ();
  (key, value input)

let parse (source : string) : t =
  let input = Scanf.Scanning.from_string source in
  try
    let whole = value input in
    Scanf.bscanf input " %!" whole
  with
  | End_of_file -> malformed "the JSON is cut short"
  | Scanf.Scan_failure _ ->
      malformed "the JSON is broken near character %d" (Scanf.bscanf input "%n" succ)
