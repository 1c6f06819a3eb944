/** Files that say more than the model keeps, and whose statements lean on each other. */
export const styledSamples = {
  pay: `@startuml
' Login flow, reviewed in March
title Login
skinparam responseMessageBelowArrow true
actor User #red
participant "Web app" as Web order 10
box "Internal" #LightBlue
  participant Auth <<service>> order 20
  database DB order 30
end box
autonumber

User -> Web : **POST** /login
activate Web #FFBBBB
Web -> Auth ++ #gold : check <color:red>password</color>
note right of Auth
  Uses **bcrypt**
  * cost 12
  * see [[http://wiki/auth wiki]]
end note
' read the user row
Auth -[#blue]> DB : select user
Auth <-- DB : row
note left : cached
alt#Gold #LightGreen valid
  Auth ->o DB : store session
else #Pink invalid
  Auth -\\ DB : count failure
end
return token
== Done ==
Web --> User : welcome
deactivate Web
@enduml
`,
  shop: `---
title: Checkout
config:
  theme: forest
---
sequenceDiagram
    %% Checkout flow, owned by payments
    actor U as Customer
    box rgb(230,240,255) Our backend
        participant W as Web shop
        participant O as Orders
    end
    box Aqua Partners
        participant P as Payment
        participant S as Stock
    end
    autonumber

    U->>+W: Place order
    W->>+O: createOrder(cart)
    Note right of O: validates<br/>the cart
    %% both at once
    O-)P: charge
    O-)S: reserve
    P-->>O: charged
    S-->>O: reserved
    rect rgb(255, 245, 200)
        alt all fine
            O-->>W: confirmed
        else declined
            O--xW: failed
        end
    end
    deactivate O
    Note over U,W: Shown in the browser
    W-->>-U: Result page
`,
  call: `# Call setup
msc {
  hscale = "1.5", arcgradient = "8";

  # the parties
  a [label="Phone", linecolor="blue"],  # the caller
  b [label="Proxy"],                    # our SIP proxy
  # the far end
  c [label="Callee"];

  a -> b [label="INVITE", textcolor="red"];
  b :> c [label="forward"];
  a <<= b [label="Trying"];
  b rbox b [label="lookup", textbgcolor="#ffff80"];
  c abox c [label="ringing"];
  |||;
  b => a [label="one"], b => c [label="two"];
  c >> b [label="OK"];  # final answer
  b -x a [label="lost"];
  --- [label="later"];
  a -> * [label="BYE"];
}
`,
  created: `sequenceDiagram
  participant A
  link A: Docs @ https://example.org
  A->>B: hello; B-->>A: hi
  create participant C as Worker
  B->>C: start
  %% mscope: lost
  C-xA: ping
  destroy C
  C->>B: done
  A->>D: bye`,
  implicit: `@startuml
autoactivate on
A -> "Big one" as B : go
note right
  why
end note
B -> C & D : all
return ok
|||
participant E #red
E <- A : late
A -[hidden]> D
opt open
  D ->x A : gone
@enduml
`,
  xu: `msc {
  a, b, c;
  a => b [label="ask"];
  a alt c [label="known"] {
    b >> a [label="yes"];
    --- [label="else"];
    b => c [label="find"], c => b [label="push"];
  };
}
`,
};
