export const sequenceSamples = {
  mermaid: `---
title: Checkout
---
sequenceDiagram
  autonumber
  actor Z as Zoë
  box Backend
  participant Shop
  participant Bank
  end
  %% The happy path comes first.
  Z->>+Shop: order #35;1
  Shop-)Bank: pay<br/>now
  alt funds
    Bank-->>Shop: ok
  else none
    Bank--xShop: no
    Note over Shop,Bank: retried later
  end
  loop for each item
    Shop->>Shop: log
  end
  Note left of Z: waits
  Shop-->>-Z: done
`,
  plantuml: `@startuml
title Checkout
skinparam monochrome true
actor "Zoë" as Z
participant Shop
database Bank
' The happy path comes first.
Z -> Shop ++ : order #1
== Payment ==
Shop ->> Bank : pay\\nnow
alt funds
  Shop <-- Bank : ok
else none
  Bank -->x Shop : no
  note right of Bank
    retried later
  end note
end
...
group audit
  Shop -> Shop : log
end
return done
@enduml
`,
  mscgen: `# An order
msc {
  hscale = "2";
  a [label="Zoë"], b, c;
  a => b [label="order"];
  --- [label="payment"];
  b << c [label="ok", arcskip="1"];
  |||;
  b -> * [label="all"];
  a note c [label="all told"];
  b -> b [label="log"];
}
`,
  markdown: `# Design

Some prose.

\`\`\`mermaid
flowchart LR
  A --> B
\`\`\`

\`\`\`mermaid
sequenceDiagram
  A->>B: x
  C->>B: y
\`\`\`

\`\`\`plantuml
@startuml
A -> B : z
@enduml
\`\`\`
`,
};
